-- Charges for the text that Lua's own functions read in C, where no step is counted. Each of them takes a string in
-- place of a number, and reads all of it. This runs first, so the rest of the sandbox sees only the charged ones.
local native = ...
local charge_for = native.charge_for

-- Lua's errors name a function by the variable that it was called through, so each wrapper is compiled with that name.
local ALL = "function(...) charge_for(...) return NAME(...) end"
local NOT_FIRST = "function(text, ...) charge_for(...) return NAME(text, ...) end"
local AND_RESULTS = "function(text, ...) charge_for(...) return charged(NAME(text, ...)) end"

local function charged(...)
  charge_for(...)
  return ...
end

local function wrap(library, form, names)
  for name in names:gmatch("%S+") do
    local code = ("local charge_for, charged, NAME = ... return " .. form):gsub("NAME", name)
    library[name] = load(code, "=sandbox")(charge_for, charged, library[name])
  end
end

wrap(math, ALL, "abs ceil floor fmod modf max min sqrt deg rad tointeger ult")
wrap(native, ALL, "sin cos tan asin acos atan exp ln power")
wrap(_G, ALL, "tonumber")
wrap(getmetatable(""), ALL, "__add __sub __mul __div __idiv __mod __pow __unm")
wrap(string, ALL, "char format")
wrap(string, NOT_FIRST, "sub rep")
wrap(string, AND_RESULTS, "byte")
wrap(table, NOT_FIRST, "concat move unpack")
wrap(utf8, ALL, "char len offset")
wrap(utf8, AND_RESULTS, "codepoint")
