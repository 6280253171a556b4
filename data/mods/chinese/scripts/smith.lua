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
  message("你接过两把飞刀，还带着余温。")
end

if flag("won") then
  smith.say("刚才炉子一吹就着了，听说是你的功劳。我的飞刀捡回来没有？")
elseif not flag("armed") then
  smith.say("剑是好东西，可人家站在四步开外就没辙了。等着。")
  forge()
  set_flag("armed")
  smith.say("本想多打几把，可我烫了拇指。药师那儿有药，我才不去求她。")
elseif flag("thumb_healed") then
  smith.say("尖的那头朝前。就这么简单。")
elseif count("tonic") == 0 then
  smith.say("没药，手就好不了。手不好，就没飞刀。")
elseif smith.ask("那是她熬的药？", "给你吧。", "我也许用得上。") == 1 then
  take("tonic")
  set_flag("thumb_healed")
  smith.say("一股池塘味儿。什么？是外敷的？")
  forge()
end
