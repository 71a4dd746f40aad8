"""The first release's library. Later changes to it are made in data/, and never here."""

from collections.abc import Callable
from typing import Any

from django.db import migrations

# fmt: off
GEAR: list[dict[str, Any]] = [
    {"name": "Backpack", "kind": "container", "capacity": 4, "in_kit": True},
    {"name": "Rations", "kind": "consumable", "max_uses": 3, "is_ration": True, "in_kit": True},
    {"name": "Torches", "kind": "consumable", "max_uses": 3, "burn_minutes": 60, "in_kit": True},
    {"name": "Rope, 50 ft", "in_kit": True},
    {"name": "Waterskin", "kind": "consumable", "max_uses": 3, "in_kit": True},
    {"name": "Tinderbox", "in_kit": True},
    {"name": "Sack", "kind": "container", "capacity": 5, "is_sack": True},
    {"name": "Satchel", "kind": "container", "capacity": 4},
    {"name": "Pouch", "kind": "container", "capacity": 2},
    {"name": "Plate armor", "size": 3, "is_armor": True},
    {"name": "Mail shirt", "size": 2},
    {"name": "Leather coat"},
    {"name": "Helmet"},
    {"name": "Shield"},
    {"name": "Knife"},
    {"name": "Sword"},
    {"name": "Hand axe"},
    {"name": "Warhammer"},
    {"name": "Staff"},
    {"name": "Spear", "size": 2},
    {"name": "Greatsword", "size": 2},
    {"name": "Sling"},
    {"name": "Short bow"},
    {"name": "Crossbow", "size": 2},
    {"name": "Arrows", "kind": "consumable", "max_uses": 6},
    {"name": "Bolts", "kind": "consumable", "max_uses": 6},
    {"name": "Lantern"},
    {"name": "Lamp oil", "kind": "consumable", "max_uses": 2, "burn_minutes": 240},
    {"name": "Candles", "kind": "consumable", "max_uses": 6, "burn_minutes": 30},
    {"name": "Crowbar"},
    {"name": "Grappling hook"},
    {"name": "Hand mirror"},
    {"name": "Lockpicks"},
    {"name": "Pickaxe", "size": 2},
    {"name": "Pole, 10 ft", "size": 2},
    {"name": "Shovel"},
    {"name": "Spellbook"},
    {"name": "Chalk", "kind": "consumable", "max_uses": 6},
    {"name": "Iron spikes", "kind": "consumable", "max_uses": 6},
    {"name": "Bedroll"},
    {"name": "Cooking pot"},
    {"name": "Tent", "size": 2},
    {"name": "Bandages", "kind": "consumable", "max_uses": 3},
    {"name": "Healing draught", "kind": "consumable", "max_uses": 1},
    {"name": "Holy symbol", "size": 0},
    {"name": "Whistle", "size": 0},
    {"name": "Silver goblet", "kind": "treasure", "value": 50},
    {"name": "Gilded idol", "kind": "treasure", "size": 2, "value": 250},
]
UPKEEP = ["Maintenance or Repair", "Public Relations", "Rest and Recovery", "Financial Rebalance"]
ENTROPY = [
    {"level": 0, "text": "Everything hums: the gear works, the bills are paid and your calls are answered."},
    {"level": 1, "text": "Seals weep and tempers fray: everything runs a little worse, and Downtime can suffer for it."},
    {"level": 3, "text": "Word has got around: your name is worth less, friends want more, and every bill is higher."},
    {"level": 4, "text": "Collapse: something that the crew cannot do without gives way."},
]
OPERATIONS = [
    {"name": "Assault", "boon": "Friends leave a crate at your door: everyone takes one extra Load of gear, free.", "neutral": "Not a wisp of haze: you can see a very long way.", "annoyance": "The magazines feel light: automatic fire is Unreliable.", "impairing": "You are down to the last loose rounds: every weapon is Unreliable.", "mission_critical": "Plates crack and engines cough: your armor and your vehicles are all Unreliable."},
    {"name": "Deception", "boon": "Every file agrees with your cover, and no one thinks to question it.", "neutral": "Someone with no part in this is standing by.", "annoyance": "Halfway in, a reader blinks red: a badge or passcode has expired.", "impairing": "A vital disguise or piece of your story has been seen through: go to plan B.", "mission_critical": "Rival spies were expecting you, and you are the marks in their con."},
    {"name": "Science", "boon": "The needles have never been steadier: +1d to Gather Information with sensors.", "neutral": "For once, the lab notes make a good story.", "annoyance": "The calibration has drifted: sensors are Unreliable.", "impairing": "Something has fouled a sample: sensors are Volatile, and their readings lie.", "mission_critical": "Containment fails on the reactor or the experiment: now the job is to survive and salvage what you can."},
    {"name": "Social", "boon": "A patron has been singing your praises: +1d on your next introduction.", "neutral": "A familiar face in the crowd: one of your contacts is here.", "annoyance": "One of you has an enemy in the room, and somebody has to keep them occupied.", "impairing": "One of you has an enemy here with a team, and their job cuts across yours.", "mission_critical": "A scandal breaks, and factions take their outrage to the feeds, the streets or both."},
    {"name": "Stealth", "boon": "The guards have trouble somewhere else: +2 ticks on a stealth clock.", "neutral": "This time one detail counts for more: color, light, sound, radio or touch.", "annoyance": "Static eats every other word: the comms that you chose are Unreliable.", "impairing": "Your way in has been sealed: go to plan B.", "mission_critical": "One of you has an enemy here with a team, and they came to do the very same job."},
    {"name": "Transport", "boon": "The wind or the current is at your back: begin with +1 Position.", "neutral": "Traffic crawls, nose to tail, in every lane.", "annoyance": "The route has changed since your charts were drawn: they are Unreliable.", "impairing": "Police or customs wave you over: you lose time, and their search may turn something up.", "mission_critical": "A ruinous breakdown strands you or cuts you off: now the job is to survive."},
]
# A name, a Grind order, then the rows of two d12 tables: events, and encounters.
PLACES = [
    ("Cave", ["Chilled", "Soaked", "Bruised", "Exhausted", "Panicked"], [
        ["The passage pinches to the width of your ribs: strip off packs and armor, or seek another way."],
        ["The stream turns brown and starts to roar: climb now with what you hold, or grab the gear and get wet."],
        ["Your flames shrink to blue beads and your temples throb: rush through the dead air, or back out."],
        ["The roof dips under still, icy water for 2d4 yards: swim it blind, or lose a turn going round."],
        ["The crust underfoot creaks like pond ice: cross one by one, or rope up and risk falling together."],
        ["Pale puffballs carpet the ledge: creep through at half pace, or hurry and breathe the spores."],
        ["Warm mud takes someone to the thigh: leave the boot in it, or spend a turn hauling."],
        ["A seam of crystal worth 2d6x10 coins glitters in the one pillar that holds up the roof."],
        ["Your echo comes back with one voice too many: go on in silence, or ask what it wants."],
        ["Stones clatter down the shaft above: flatten against the wall and let your packs take it, or run blind."],
        ["A stranger’s rope, slick and gray, hangs down the drop: trust it, or leave your own behind."],
        ["A hot spring steams in a bowl of white stone: stop and get warm, and carry its stink for miles."],
    ], [
        ["3d6 razor bat(s), dropping from the roof at the first loud word", "3d6", "a sting of ammonia, and a floor soft with droppings"],
        ["2d4 white cricket(s), knee high and hungry for leather", "2d4", "a dry chirping that stops whenever you do"],
        ["1d6 lost miner(s), flinching from your light and asking who is king now", "1d6", "tally marks in soot, running on for yards"],
        ["1d3 eyeless salamander(s), tasting the air for warmth", "1d3", "a wide smear of slime from one pool to the next"],
        ["2d4 kobold sapper(s), holding a lit fuse and open to offers", "2d4", "fresh drill holes, and a whiff of sulfur"],
        ["1d4 ceiling angler(s), dangling a soft green glow across the path", "1d4", "a neat ring of small bones under a bare patch of roof"],
        ["1d6 spore walker(s), wearing a dead explorer’s face and reaching for a handshake", "1d6", "boot prints, each one sprouting tiny mushrooms"],
        ["2d6 sump leech(es), as long as a forearm and looping up the bank", "2d6", "a goat at the water’s edge, unmarked and light as paper"],
        ["1d2 cave bear(s), newly woken and standing between you and the way out", "1d2", "claw marks higher than you can reach, and a rank warmth"],
        ["1d4 echo stalker(s), calling for help in a voice that you know", "1d4", "something you said an hour ago, whispered from up ahead"],
        ["1d3 limestone troll(s), dripping patiently and asking a story as the toll", "1d3", "stalagmites snapped off and chewed at one end"],
        ["1 tunnel worm(s), grinding through the wall in a spray of hot gravel", "1", "pebbles dancing on the floor, and a round tunnel still warm to the touch"],
    ]),
    ("Coast", ["Thirsty", "Sunburned", "Soaked", "Chilled", "Exhausted"], [
        ["The tide races in across the flats: run for the headland, or climb the rocks and wait out a watch."],
        ["Sea fog rolls in, tasting of iron: hug the crumbling cliff, or follow a bell that you cannot see."],
        ["The sand shivers and takes someone to the knees: throw off a pack, or sink while the rope is found."],
        ["A squall flings hail in off the water: shelter in a reeking sea cave, or press on and be soaked."],
        ["The cliff path has slid away for 2d4 yards: edge across the wet chalk, or go down among the breakers."],
        ["A wreck groans on the reef with its hold still shut, and the tide will give you 1d4x10 minutes."],
        ["One wave stands taller than the rest: hold on to the rock or to what you carry, but not both."],
        ["The only spring for miles tastes of salt and rot: drink and risk it, or go on dry."],
        ["Gulls mob whoever carries the food: throw them a meal, or be marked for miles by the screaming."],
        ["Someone waves a shirt from a sandbar as the water rises: swim for them, or walk on."],
        ["Wind-blown sand scours eyes and buckles: wrap your faces and creep, or turn inland and lose the shore."],
        ["A sealed cask rolls in the surf, branded with the crown: it takes two to carry, and someone will want it."],
    ], [
        ["2d6 shield crab(s), clacking sideways to cut you off from dry land", "2d6", "rows of stab marks in the sand, and an oar snipped in two"],
        ["1d6+1 wrecker(s), swinging a false light and wanting no witnesses", "1d6+1", "a lantern hidden in the gorse, and a heap of odd sea boots"],
        ["1d6 smuggler(s), knee deep in the surf and paying well for another pair of hands", "1d6", "a keel mark on the shingle, and a smell of spilled brandy"],
        ["2d4 drowned sailor(s), trailing weed and looking for someone to take the next watch", "2d4", "a work song, rising in bubbles from a tide pool"],
        ["1d3 selkie(s), shivering and sure that you stole a skin", "1d3", "bare footprints leaving the sea, and every stone turned over"],
        ["1d4 cliff harrier(s), wide as a sail and diving at whatever shines", "1d4", "a feather as long as an oar, and a helmet dropped from a height"],
        ["1d6 customs officer(s), wet, unpaid and eager to search every pack", "1d6", "shod hoofprints on the dunes, and a spyglass winking"],
        ["2d4 reef raider(s), gills flaring, demanding back what the land has taken", "2d4", "a barbed bone spear, planted upright at the tide line"],
        ["1d4 sand eel(s), thick as a mast and homing on your footfalls", "1d4", "a line of funnels in the beach, each one slowly breathing"],
        ["1d3 siren(s), singing the one thing that you most want to hear", "1d3", "clothes folded on a rock, and a tune that you cannot shake"],
        ["1d2 salt hag(s), selling a fair wind for a mouthful of teeth", "1d2", "knotted cords on driftwood, tugging against the breeze"],
        ["1 young sea serpent(s), stranded by the ebb and thrashing across the only path", "1", "a shed scale as big as a door, and a boat bitten through"],
    ]),
    ("Dungeon", ["Hungry", "Weary", "Shaken", "Sick", "Haunted"], [
        ["A draft smelling of wet ash claws at your flames: shield them with a hand, or lose them."],
        ["A portcullis shrieks down behind you, an inch at a time: dive back under, or be cut off."],
        ["Black water wells between the flagstones: wade on with your packs held high, or spend a turn going round."],
        ["A flagstone sinks with a click under whoever leads, and something in the wall waits for the foot to lift."],
        ["Grit hisses from a sagging arch: give up a pole or a spear to prop it, or run through and lose the way back."],
        ["A bell tolls 1d4+1 times below, and doors slam in answer, each one nearer: hide, or meet it."],
        ["Sweet yellow fumes creep along the floor: hold your breath and hurry, or find higher ground."],
        ["Your marks on the wall have been redrawn in a neater hand: trust them, or lose a turn checking."],
        ["A rotten purse spills 3d6 old coins across a grate, and each one that you miss rings all the way down."],
        ["A hoarse voice behind the bricks offers a secret for a drink of water, and threatens to scream."],
        ["Frost furs every hinge and buckle: thaw the next door with a flame, or force it loudly."],
        ["A niche holds a warm lamp and an empty bowl: leave food and rest easy, or take the light and be followed."],
    ], [
        ["2d4 drowned chorister(s), humming one cold note", "2d4", "wet footprints, and a humming far below"],
        ["2d6 bald rat(s), fat on candle wax and bold enough to climb a leg", "2d6", "tallow stubs gnawed to the wick, and a sour reek along the wall"],
        ["1d6 tomb robber(s), lost for days and ready to trade silver for bread", "1d6", "a snapped pick, and a fire of coffin boards that is still warm"],
        ["1d6+1 skeleton guard(s), barring the way and waiting for a password", "1d6+1", "a path worn through the dust, turning sharply every twenty paces"],
        ["1d4 ghoul(s) in funeral lace, asking politely who is the weakest", "1d4", "long bones, split for the marrow and laid out on a napkin"],
        ["2d4 masked pilgrim(s), carrying an empty chair and looking for a sitter", "2d4", "fresh petals on the stair, and a thread of bitter incense"],
        ["1d3 gray ooze(s), sliding down the wall toward the smell of iron", "1d3", "a strip of floor scoured clean, and a door with its hinges eaten away"],
        ["1d6 goblin toll keeper(s), demanding one boot from each of you", "1d6", "a string across the passage, hung with spoons and odd laces"],
        ["1d2 bronze hound(s), ticking softly and pointing at whoever carries the most gold", "1d2", "drops of black oil between four-toed dents in the stone"],
        ["1d4 lantern wraith(s), begging for a flame and snuffing any that is refused", "1d4", "a row of sconces, each with a frozen wick"],
        ["1d3 vault spider(s), lowering a jeweled ring on a thread", "1d3", "a helmet turning slowly in midair, hung from nothing you can see"],
        ["1 blind jailer(s), dragging a chain of keys and counting you by your breath", "1", "a scrape of iron, then one lock turning after another"],
    ]),
    ("Forest", ["Footsore", "Hungry", "Drenched", "Feverish", "Bewildered"], [
        ["Fog pours between the trunks and swallows the trail: wait it out, or walk on and risk losing the way."],
        ["Blackthorn chokes the path: hack through with a noise that carries, or crawl and leave cloth and skin behind."],
        ["Cold rain comes drumming through the leaves: stop and rig a shelter, or march on with wet tinder."],
        ["The footbridge is gone but for one slimy log: cross above the rapids, or walk 1d4+1 miles to the ford."],
        ["You smell smoke, and deer crash past without a glance: run with them, or make for the river."],
        ["A dead limb hums over the trail, dripping honey: rob it and be stung, or give it a wide berth."],
        ["Here is the same split oak for the third time: leave it a gift, or lose a watch finding the way."],
        ["A white fawn thrashes in someone’s snare: free it and cross the trapper, or let its cries draw worse."],
        ["The wind rises and old boughs crack overhead: shelter among the roots, or sprint for the open glade."],
        ["A tree inside a ring of gray stones bears 2d4 perfect pears, and no bird will touch them."],
        ["The moss quakes and black water fills your tracks: lighten your load, or go round by the ridge."],
        ["Every bird falls silent at once: freeze and lose time, or be the only thing moving in the wood."],
    ], [
        ["2d4 gaunt gray wolfhound(s), long gone wild and circling toward your rear", "2d4", "a chewed collar, and paw prints laid over your own"],
        ["1d4 bristling boar(s), pawing the ground and leaving you one breath to climb", "1d4", "turf plowed up in strips, and mud rubbed on the bark"],
        ["1d6+1 outlaw(s) in wet green wool, with an arrow nocked and a price in mind", "1d6+1", "a slit purse in the ferns, and a birdcall that is not quite right"],
        ["1d4 charcoal burner(s), black to the eyes and offering a bed for a night’s watch", "1d4", "blue smoke lying low, and stumps cut this morning"],
        ["2d6 thorn sprite(s), offering a short cut in return for a name", "2d6", "a ring of toadstools, and your laces knotted together"],
        ["1d3 moss-backed bear(s), following the smell of your rations", "1d3", "a rotten log torn open, its grubs still wriggling"],
        ["1d6 royal forester(s), demanding to see your leave to carry steel here", "1d6", "a warning nailed to an oak, with a bowstring noose below it"],
        ["1d4 canopy spider(s), quietly stitching shut the path behind you", "1d4", "a deer wrapped in gray, turning high among the branches"],
        ["2d4 carrion crow(s), offering tomorrow’s news for something bright", "2d4", "buttons and rings, set out in a row on a stump"],
        ["1d2 walking willow(s), groping toward whoever carries an axe", "1d2", "a pit of fresh earth, and a furrow leading away from it"],
        ["1d3 antlered rider(s), granting you a count of one hundred to run", "1d3", "a far horn, and hoofprints rimmed with frost"],
        ["1 hedge witch(es), stirring a pot and short of just one thing that you carry", "1", "twig dolls hung along the path, one for each of you"],
    ]),
]
# fmt: on


def fill(create: Callable[..., Any]) -> None:
    """`create` takes a model's name and a row's values, and returns what stands for that row."""
    create("Ruleset", name="Jewelsea", draft="jewelsea")
    create("Ruleset", name="Fear the Dark", draft="fear_the_dark")
    create("CrewRuleset", name="Icarus Burning")
    for gear in GEAR:
        create("Gear", **gear)
    for name in UPKEEP:
        create("Upkeep", name=name)
    for level in ENTROPY:
        create("EntropyLevel", **level)
    for operation in OPERATIONS:
        create("Operation", **operation)
    for name, conditions, events, encounters in PLACES:
        tables = {}
        for use, rows in {"events": events, "encounters": encounters}.items():
            tables[use] = create("Table", name=f"{name} {use}", dice="1d12")
            for face, cells in enumerate(rows, 1):
                values = dict(zip(("text", "appearing", "sign"), cells, strict=False))
                create("Row", table=tables[use], low=face, high=face, **values)
        order = create("GrindOrder", name=name, conditions="\n".join(conditions))
        create("Environment", name=name, grind_order=order, **tables)


def install(apps: Any, schema_editor: Any) -> None:
    fill(lambda model, **values: apps.get_model("rules", model).objects.create(**values))


class Migration(migrations.Migration):
    dependencies = [("rules", "0001_initial")]

    operations = [migrations.RunPython(install, migrations.RunPython.noop)]
