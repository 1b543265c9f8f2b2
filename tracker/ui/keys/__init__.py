"""The keys of the app, place by place."""
