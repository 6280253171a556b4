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
  text("神龛，离此地一个钟头", 233, 36, 253)
  seer.say("一共四个，正在祭坛边烤靴子。有一个会下咒，别挤在一处。")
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
    seer.say("石阵揪着领子把咱们拖回来了。喘口气吧，夜还长。")
  end
  return won
end

local function give_thanks()
  if not flag("thanked") then
    seer.say("瞧这火苗蹿得多高！灯芯草烛又燃起来了。")
    if get("defeats") then
      seer.say("等这事编成歌，头一回就不提了。")
    end
    animate("hero", "people/hero-kneel")
    sparks("bonfire")
    sound("sounds/victory")
    set_flag("thanked")
    message("你被封为守烛人。")
  end
  if seer.ask("最后一班岗我来守，守烛人。", "我再待一会儿。", "天亮叫我。") == 2 then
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
  seer.say("这山谷里的每一堆火，都引自神龛里那一支灯芯草烛。今夜，它灭了。")
  hero.say("是风？")
  seer.say("风可不会偷烛台。")
  set_flag("asked")
end

while true do
  local reply = seer.ask("石阵能送我们过去。你去吗？",
    "带我去。", "那里有什么人？", "再等等。")
  if reply == 1 then
    return send_to_battle() and give_thanks()
  elseif reply == 2 then
    show_vision()
  else
    return seer.say("那就先去找铁匠和药师。准备好了，就走进石阵。")
  end
end
