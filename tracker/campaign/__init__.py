"""Campaigns: folders of encounters that one party goes through. The saves are their only record.

`Folder.campaign_of(path)` gives the campaign of a save, or None, and `campaign.read_campaign` reads one.
`party.state_with_party(folder, path, state)` gives a prepared encounter with the party as it now stands,
without bringing it.
"""
