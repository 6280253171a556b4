-- The herbalist brews tonics while her herbs last.

local herbalist = require("scripts/cast").herbalist

local function brew()
  move("herbalist", 20.6, 20.2)
  face("herbalist", "cauldron")
  face("hero", "cauldron")
  sound("sounds/heal")
  wait(0.8)
  face("herbalist", "hero")
  add("herbs", -1)
  give("tonic")
  sound("sounds/item")
  message("You take a tonic. It is very green.")
end

if not get("herbs") then
  set("herbs", 2)
  herbalist.say("Mind the nettles. They are supper.")
end

if flag("won") then
  herbalist.say("Everyone home, and with all their fingers. I call that a good night.")
elseif get("herbs") == 0 then
  herbalist.say("That was the last of the feverfew. From here on, try ducking.")
else
  local reply = herbalist.ask("I have feverfew enough for a tonic. Shall I?", "Please.", "Will you come with us?")
  if reply == 1 then
    brew()
  else
    herbalist.say("Of course. Somebody has to sew you up, and the old man faints.")
  end
end
