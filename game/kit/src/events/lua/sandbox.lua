-- Fills a script's globals, `env`. What is not put there, a script cannot reach.
local native, env = ...
local charge = native.charge
local create, resume, yield, close = coroutine.create, coroutine.resume, coroutine.yield, coroutine.close

local function copy(from, names, to)
  for _, name in ipairs(names) do to[name] = from[name] end
  return to
end
copy(_G, { "assert", "error", "ipairs", "rawequal", "rawget", "rawlen", "rawset", "select", "type", "_VERSION" }, env)
env._G = env

-- Commands

local COMMAND = {}
local function issue(name, ...)
  native.note_caller()
  return (yield(COMMAND, name, ...))
end

local commands = {}
for _, name in ipairs(native.commands) do
  commands[name] = function(...) return issue(name, ...) end
end
local lower = string.lower
setmetatable(env, { __index = function(_, name) return type(name) == "string" and commands[lower(name)] or nil end })

local loaded, LOADING = {}, {}
function env.require(name)
  if type(name) ~= "string" then error("require takes the path of a script in data/") end
  local path = name:sub(-4) == ".lua" and name or (name:find("/", 1, true) and "" or "scripts/") .. name .. ".lua"
  if loaded[path] == LOADING then error("`" .. path .. "` requires itself; move what is shared to a third file") end
  if loaded[path] == nil then
    loaded[path] = LOADING
    local value = issue("require", path)()
    loaded[path] = value == nil or value
  end
  return loaded[path]
end

-- Catching errors

local function caught(is_fine, ...)
  if is_fine then return true, ... end
  local problem = ...
  if type(problem) == "userdata" then problem = native.cause(problem) end
  if problem == "not enough memory" or problem == "memory error: not enough memory" then native.run_out_of_memory() end
  return false, problem
end

function env.pcall(...) return caught(pcall(...)) end

-- Lua's own would run the handler inside the budget's hook, where nothing is counted.
function env.xpcall(body, handler, ...)
  local function handled(is_fine, ...)
    if is_fine then return true, ... end
    return false, (select(2, env.pcall(handler, ...)))
  end
  return handled(env.pcall(body, ...))
end

-- Coroutines. A command given inside one is passed up, and its result down.

local function relay(thread, is_fine, ...)
  if not (is_fine and rawequal(..., COMMAND)) then return caught(is_fine, ...) end
  return relay(thread, resume(thread, yield(...)))
end

local own_threads = {}
env.coroutine = copy(coroutine, { "status", "running" }, {})
function env.coroutine.create(body)
  local thread = create(body)
  own_threads[thread] = true
  return thread
end
function env.coroutine.resume(thread, ...) return relay(thread, resume(thread, ...)) end
function env.coroutine.close(thread) return caught(close(thread)) end
function env.coroutine.isyieldable() return own_threads[coroutine.running()] and coroutine.isyieldable() or false end
function env.coroutine.yield(...)
  if not own_threads[coroutine.running()] then error("attempt to yield from outside a coroutine") end
  return yield(...)
end

local function unwrapped(is_fine, ...)
  if is_fine then return ... end
  error((...), 0)
end
function env.coroutine.wrap(body)
  local thread = env.coroutine.create(body)
  return function(...) return unwrapped(relay(thread, resume(thread, ...))) end
end

-- Tables

function env.getmetatable(value) return type(value) == "table" and getmetatable(value) or nil end

-- A finalizer runs with the budget's hook off, and both would show when the collector runs.
function env.setmetatable(object, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    error("scripts have no __gc and no weak tables")
  end
  return setmetatable(object, meta)
end

function env.next(object, key)
  if type(object) ~= "table" then error("table expected, got " .. type(object)) end
  key = native.key_after(object, key)
  if key == nil then return nil end
  return key, rawget(object, key)
end

function env.pairs(object)
  if type(object) ~= "table" then error("table expected, got " .. type(object)) end
  local meta = getmetatable(object)
  local own = type(meta) == "table" and rawget(meta, "__pairs")
  if own then return own(object) end
  local keys, at = native.keys(object), 0
  return function()
    repeat at = at + 1 until keys[at] == nil or rawget(object, keys[at]) ~= nil
    if keys[at] ~= nil then return keys[at], rawget(object, keys[at]) end
  end, object, nil
end

-- Lua's own loop in C for as long as they are told to, and `__len` can tell them anything.
local concat, move, unpack = table.concat, table.move, table.unpack
local function span(first, last)
  if last - 0.0 - first > 16 then charge(last - 0.0 - first) end
  return first, last
end
env.table = { pack = table.pack }
function env.table.concat(list, between, first, last) return concat(list, between, span(first or 1, last or #list)) end
function env.table.unpack(list, first, last) return unpack(list, span(first or 1, last or #list)) end
function env.table.move(from, first, last, ...)
  span(first, last)
  return move(from, first, last, ...)
end

function env.table.insert(list, ...)
  local last, count = #list, select("#", ...)
  if count == 1 then
    list[last + 1] = ...
    return
  end
  local at, value = ...
  if count ~= 2 then error("wrong number of arguments to 'insert'") end
  if at < 1 or at > last + 1 then error("position out of bounds in 'insert'") end
  env.table.move(list, at, last, at + 1)
  list[at] = value
end

function env.table.remove(list, at)
  local last = #list
  at = at or last
  if at ~= last and (at < 1 or at > last + 1) then error("position out of bounds in 'remove'") end
  local value = list[at]
  env.table.move(list, at + 1, last, at)
  list[math.max(at, last)] = nil
  return value
end

-- A stable merge sort. Lua's own takes pivots from the clock, and with them the order of equal items.
local function is_less(a, b) return a < b end
function env.table.sort(list, before)
  before = before or is_less
  local count, width, left = #list, 1, {}
  while width < count do
    for first = 1, count - width, 2 * width do
      env.table.move(list, first, first + width - 1, 1, left)
      local a, b, last = 1, first + width, math.min(first + 2 * width - 1, count)
      while a <= width do
        local to = a + b - width - 1
        if b <= last and before(list[b], left[a]) then
          list[to], b = list[b], b + 1
        else
          list[to], a = left[a], a + 1
        end
      end
    end
    width = 2 * width
  end
end

-- Numbers

env.math = copy(native, { "sin", "cos", "tan", "asin", "acos", "atan", "exp" }, {})
copy(math, { "abs", "ceil", "floor", "fmod", "modf", "max", "min", "sqrt", "deg", "rad", "tointeger" }, env.math)
copy(math, { "type", "ult", "huge", "pi", "maxinteger", "mininteger" }, env.math)
function env.math.log(x, base) return native.ln(x) / (base and native.ln(base) or 1) end
function env.math.randomseed(seed) native.bits(seed and math.floor(seed)) end

function env.math.random(least, most)
  local bits = native.bits()
  if not least then return (bits >> 11) / (1 << 53) end
  if least == 0 and not most then return bits end
  if not most then least, most = 1, least end
  least, most = math.tointeger(least), math.tointeger(most)
  if not (least and most and least <= most) then error("random takes whole numbers, the least first") end
  local count = most - least + 1
  if count > 0 then return least + (bits >> 1) % count end
  while bits < least or bits > most do bits = native.bits() end
  return bits
end

-- Every `a ^ b` arrives as `a ^ (__power ^ b)`: see power.rs. Each half follows the other at once.
local exponent
local raise = setmetatable({}, { __pow = function(base) return native.power(base, exponent) end })
env.__power = setmetatable({}, {
  __pow = function(_, given)
    exponent = given
    return raise
  end,
})
