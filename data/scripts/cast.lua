-- The speakers, for every script to share. Their names are keys into words.csv.

local function speaker(name, portrait)
  return {
    say = function(line) say(name, portrait, line) end,
    ask = function(line, ...) return choose(name, portrait, line, ...) end,
  }
end

return {
  hero = speaker("hero", "portraits/knight"),
  seer = speaker("seer", "portraits/seer"),
  smith = speaker("smith", "portraits/smith"),
  herbalist = speaker("herbalist", "portraits/herbalist"),
}
