-- The seer sets the task, and hears how it went. Under `rushlight dev`, change a line while he is saying it.

local cast = require("scripts/cast")
local seer, hero = cast.seer, cast.hero

-- Every flame is drawn in the palette's colours 196 to 211, so 16 writes turn them all blue.
local function show_vision()
  sound("sounds/frost")
  fade(0.7, 0.2, 0xc0e0ff)
  for step = 0, 15 do
    palette(196 + step, 0x081860 + step * 0x0d0e0a)
  end
  fade(0, 0.6, 0xc0e0ff)
  box(220, 28, 200, 28, 249)
  text("The shrine, an hour from here", 233, 36, 253)
  seer.say("Four of them, warming their boots at the altar. One is a hexer. Do not stand in a huddle.")
  clear()
  palette()
end

local function send_to_battle()
  face("seer", "waypoint")
  sound("sounds/waypoint")
  animate("waypoint", "objects/waypoint-op")
  fade(1, 0.4)
  local won = battle("skirmish")
  fade(0, 0.6)
  if not won then
    add("defeats", 1)
    seer.say("The stones have dragged us home by the collar. Catch your breath. The night is long yet.")
  end
  return won
end

local function give_thanks()
  if not flag("thanked") then
    seer.say("Look how the fire stands up! The rushlight is burning again.")
    if get("defeats") then
      seer.say("When this is a song, we will leave out the first try.")
    end
    animate("hero", "people/hero-kneel")
    sparks("bonfire")
    sound("sounds/victory")
    set_flag("thanked")
    message("You are named Keeper of the Rushlight.")
  end
  if seer.ask("I will take the last watch, Keeper.", "I will stay up a while.", "Wake me at dawn.") == 2 then
    fade(1, 1.5, 0xffe0b0)
    wait(0.5)
    fade(0, 0)
    scene("title")
  end
end

if flag("won") then
  return give_thanks()
end

if not flag("asked") then
  seer.say("Every fire in this valley was lit from one rushlight, at the shrine. Tonight it went out.")
  hero.say("The wind?")
  seer.say("The wind does not steal the candlesticks.")
  set_flag("asked")
end

while true do
  local reply = seer.ask("The stones can take us there. Will you come?",
    "Take me there.", "Who waits for us?", "Not yet.")
  if reply == 1 then
    return send_to_battle() and give_thanks()
  elseif reply == 2 then
    show_vision()
  else
    return seer.say("Then see the smith and the herbalist. Step among the stones when you are ready.")
  end
end
