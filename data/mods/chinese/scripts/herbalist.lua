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
  message("你接过一瓶药。绿得吓人。")
end

if not get("herbs") then
  set("herbs", 2)
  herbalist.say("当心荨麻，那是晚饭。")
end

if flag("won") then
  herbalist.say("人都回来了，手指头一根不少。这就算好日子。")
elseif get("herbs") == 0 then
  herbalist.say("白菊用完了。往后你就学着躲吧。")
else
  local reply = herbalist.ask("白菊还够熬一瓶药。要吗？", "有劳了。", "你跟我们一起去吗？")
  if reply == 1 then
    brew()
  else
    herbalist.say("当然。总得有人给你缝伤口，那老头见血就晕。")
  end
end
