-- Text for scripts: no addresses in it, and no work on it that the budget cannot see.
local native, env = ...
local search, charge = native.search, native.charge
local sub, rep, format, own_gsub = string.sub, string.rep, string.format, string.gsub
local concat, pack, unpack = table.concat, table.pack, table.unpack

local OBJECTS = { table = true, ["function"] = true, thread = true, userdata = true }

-- `getmetatable` can be told to hide a metatable, so Lua's own answer is searched for the address.
function env.tostring(value)
  if value ~= value then return "nan" end
  local text = tostring(value)
  if OBJECTS[type(value)] and search(text, format("%p", value), 1, "plain") then return type(value) end
  return text
end

local function text_of(value)
  if type(value) == "number" then return tostring(value) end
  if type(value) ~= "string" then error("string expected, got " .. type(value)) end
  return value
end

local function start_of(text, from)
  from = math.tointeger(from or 1) or error("a place in a string must be a whole number")
  return from > 0 and from or from == 0 and 1 or math.max(1, #text + from + 1)
end

-- The captures of a match, or all of it if it has none.
local function captures(text, first, last, ...)
  if not first then return nil end
  if select("#", ...) == 0 then return sub(text, first, last) end
  return ...
end

local function or_nil(first, ...) return first, ... end

function string.find(text, pattern, from, is_plain)
  text, pattern = text_of(text), text_of(pattern)
  is_plain = is_plain or not search(pattern, "[%^$*+?.(%[%%-]", 1, "free")
  return or_nil(search(text, pattern, start_of(text, from), is_plain and "plain" or "anchors"))
end

function string.match(text, pattern, from)
  text = text_of(text)
  return captures(text, search(text, text_of(pattern), start_of(text, from), "anchors"))
end

-- Gives each match in turn, packed. An empty match where the last one ended does not count.
local function matches(text, pattern, from, mode)
  local ended
  return function()
    local found = pack(search(text, pattern, from, mode))
    if found[1] and found[2] == ended then found = pack(search(text, pattern, from + 1, mode)) end
    if not found[1] then return end
    from, ended = found[2] + 1, found[2]
    return found
  end
end

function string.gmatch(text, pattern, from)
  text = text_of(text)
  local following = matches(text, text_of(pattern), start_of(text, from), "free")
  return function()
    local found = following()
    if found then return captures(text, unpack(found, 1, found.n)) end
  end
end

local function replacement(text, found, with)
  if type(with) == "table" then return with[captures(text, unpack(found, 1, found.n))] end
  if type(with) == "function" then return (with(captures(text, unpack(found, 1, found.n)))) end
  charge(#text_of(with) // 8)
  return (own_gsub(with, "%%(.?)", function(mark)
    if mark == "%" then return mark end
    local number = tonumber(mark) or error("invalid use of '%' in replacement string")
    if number == 0 or number == 1 and found.n == 2 then return sub(text, found[1], found[2]) end
    return found[number + 2] or error("invalid capture index in replacement string")
  end))
end

function string.gsub(text, pattern, with, most)
  text, pattern, most = text_of(text), text_of(pattern), most or math.maxinteger
  if sub(pattern, 1, 1) == "^" then most = math.min(most, 1) end
  local following, parts, from, count = matches(text, pattern, 1, "anchors"), {}, 1, 0
  while count < most do
    local found = following()
    if not found then break end
    local new = replacement(text, found, with)
    parts[#parts + 1] = sub(text, from, new and found[1] - 1 or found[2])
    parts[#parts + 1] = new and text_of(new) or ""
    from, count = found[2] + 1, count + 1
  end
  return concat(parts) .. sub(text, from), count
end

-- Nothing repeated takes no memory, so only this stops it.
function string.rep(text, count, between)
  if text == "" and (between or "") == "" then count = 0 end
  return rep(text, count, between)
end

function string.format(form, ...)
  for found in matches(text_of(form), "%%[^%a%%]*(.?)", 1, "free") do
    if found[3] == "p" then error("'%p' would give an address, which differs from run to run") end
  end
  local values = pack(...)
  for at = 1, values.n do
    if OBJECTS[type(values[at])] then values[at] = env.tostring(values[at]) end
  end
  return format(form, unpack(values, 1, values.n))
end

function env.print(...)
  local values = pack(...)
  for at = 1, values.n do values[at] = env.tostring(values[at]) end
  native.note_caller()
  native.print(concat(values, " ", 1, values.n))
end

-- Binary chunks, and layouts that depend on the machine.
string.dump, string.pack, string.packsize, string.unpack = nil
env.string, env.utf8, env.tonumber = string, utf8, tonumber
