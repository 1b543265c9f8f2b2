"""Heroes with something in every part of a sheet."""

PENTAD = """
    add Mira side=party strength=10 agility=14 mind=13 character=11 muscle=1 endurance=1
    set Mira coordination=2 accuracy=2 fortitude=2 metabolism=1 will=1 thinking=1 erudition=2
    skill Mira melee 2 progress=15
    skill Mira dodge 1 progress=3
    skill Mira magic 2
    skill Mira alchemy 3
    skill Mira sailing 2 abandoned=3
    bundle Mira fencing 3 melee,dodge
    weapon Mira sword d6 weight=1.5
    weapon Mira bow d4 ranged uses=12 used=3 weight=1
    armour Mira jerkin leather:2/2/3 weight=4
    spell Mira spark effects=1 harms resist=dodge
    item Mira rations x5 used=2 weight=0.5
    item Mira rope quality=8
    brew tonic potency=2 property=0 component=3 heals doses=3 by=Mira roll=6
    set Mira wounds=2 strain=3
"""
TEMPO = """
    add Ivan side=party str=3 dex=2 con=2 speed=8 luck=2 hp=24
    skill Ivan melee 3
    skill Ivan shooting 2
    skill Ivan haggling 1 group=social
    weapon Ivan axe d6 heavy
    weapon Ivan bow d6 cost=3
    item Ivan arrows x20 used=4
    cond Ivan bleeding mod=-1 dot=d4
"""
