# yaml-language-server: $schema=../../schemas/game.schema.json
# Elites and bosses give these. A run keeps all that it finds, up to ten.
run:
  relics:
    - { name: Chalk Stub, icon: pencil, does: when etching -> block 3, flavour: "Enough left for one more line." }
    - { name: Mason’s Chisel, icon: chisel, does: when etching -> damage 4, flavour: "It prefers stone, but will make do." }
    - { name: Lucky Horseshoe, icon: horseshoe, does: when battle -> nudge 2, flavour: "The horse was less lucky." }
    - { name: Second Cup, icon: rolling-dice-cup, does: when battle -> reroll 1; shift 1, flavour: "For when the first one isn’t listening." }
    - { name: Twin Coins, icon: two-coins, does: when end -> block 9 if doubles, flavour: "Both heads." }
    - { name: Cliff Flower, icon: flower-twirl, does: when end -> damage 9 if edge, flavour: "It only grows where you shouldn’t." }
    - { name: Plumb Line, icon: pendulum-swing, does: when end -> block 3 if unbent, flavour: "Leave it alone, and it is always right." }
    - { name: Seventh Key, icon: key, does: when round -> energy 2 if seven; draw 1 if seven, flavour: "It fits the commonest lock." }
    - { name: Tinder Box, icon: matchbox, does: when battle -> scorch 6 }
    - { name: Cutting in a Jar, icon: plant-seed, does: when round -> spread 1 if even, flavour: "It has already got the lid off." }
    - { name: Eraser, icon: broom, does: when round -> strike if seven; nudge 1 if seven }
    - { name: Lead Shot, icon: weight, does: when battle -> load; lock 2, flavour: "Drill, fill, paint over." }
    - { name: Blank Slate, icon: stone-block, does: when end -> nudge 1 if blank, flavour: "Nothing yet. Try the next row." }
    - { name: Hip Flask, icon: square-bottle, does: when battle -> heal 4, flavour: "Medicinal." }
    - { name: Opening Gambit, icon: chess-pawn, does: when battle -> draw 1; nudge 1; block 4 }
    - { name: Parrot, icon: parrot-head, does: when round -> echo 1 if doubles, flavour: "Parrot." }
    - { name: Wishbone, icon: broken-bone, does: when bend -> damage 2, flavour: "Pull." }
    - { name: Thick Coat, icon: fur-shirt, does: when battle -> block 10; bastion 1 }
    - { name: Cornered Rat, icon: seated-mouse, does: when half -> might 2; block 8 }
    - { name: Bookmark, icon: bookmark, does: when etching -> draw 1, flavour: "You were just getting to the good part." }
