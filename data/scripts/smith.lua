-- The smith gives knives, and trades more for a tonic.

local smith = require("scripts/cast").smith

local function forge()
  move("smith", 16.0, 22.1)
  face("smith", "anvil")
  face("hero", "anvil")
  for _ = 1, 3 do
    sound("sounds/anvil")
    sparks("anvil")
    wait(0.45)
  end
  face("smith", "hero")
  give("knife", 2)
  sound("sounds/item")
  message("You take two throwing knives, still warm.")
end

if flag("won") then
  smith.say("The forge caught at the first puff just now. Your doing, I hear. Did you bring my knives back?")
elseif not flag("armed") then
  smith.say("A sword is a fine thing, until the other fellow stands four paces off. Wait there.")
  forge()
  set_flag("armed")
  smith.say("I would make more, but I have burnt my thumb. The herbalist has something for it. I am not asking her.")
elseif flag("thumb_healed") then
  smith.say("The sharp end goes first. That is all there is to it.")
elseif count("tonic") == 0 then
  smith.say("No tonic, no thumb. No thumb, no knives.")
elseif smith.ask("Is that one of her tonics?", "It is yours.", "I may need it.") == 1 then
  take("tonic")
  set_flag("thumb_healed")
  smith.say("Tastes of pond. What do you mean, rub it on?")
  forge()
end
