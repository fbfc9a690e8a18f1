-- Builds the globals that scripts run in. This file alone sees the whole of LuaJIT; a script gets
-- what the lists below allow, in tables of its own.

---@class Host
---@field print fun(line: string)
---@field now fun(): number Game time in seconds.
---@field find fun(name: string, globals: table): function?, string? A module's chunk, or why there is none.
---@field stack_is_short fun(): boolean Whether much of the native stack is in use.
---@field misnamed fun(name: string): string? Why a function of this name in `se` would never be called.
local host = ...

local PURE = "assert error ipairs next pairs pcall rawequal rawget rawlen rawset select tonumber tostring type unpack"
local LIBRARIES = {
  bit = "arshift band bnot bor bswap bxor lshift rol ror rshift tobit tohex",
  math = "abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp huge ldexp log log10 max min modf pi pow "
    .. "rad sin sinh sqrt tan tanh",
  string = "byte char find format gmatch gsub len lower match rep reverse sub upper",
  table = "concat insert maxn move pack remove sort unpack",
}
local DEEPEST_COROUTINE = 200
local DEEPEST_TRACE = 40
local STARTED = os.time()

---@param from table
---@param names string
---@param into table?
---@return table
local function pick(from, names, into)
  into = into or {}
  for name in names:gmatch("%S+") do
    into[name] = from[name]
  end
  return into
end

---Globals that compute and can reach nothing: enough for a data file.
---@return table
local function pure_globals()
  local globals = pick(_G, PURE)
  for library, names in pairs(LIBRARIES) do
    globals[library] = pick(_G[library], names)
  end
  return globals
end

---@param globals table
---@return fun(name: string): any
local function make_require(globals)
  local loaded, LOADING = globals.package.loaded, {}
  local states = {}
  return function(name)
    if type(name) ~= "string" then
      error("require: the name is " .. type(name) .. '; give a string such as "player"', 2)
    end
    if loaded[name] == nil then
      if states[name] == LOADING then
        error(
          ('require: "%s" is needed while it loads, or failed to; move what both need to a third file'):format(name),
          2
        )
      end
      local chunk, problem = host.find(name, globals)
      if not chunk then
        error(problem, 0)
      end
      states[name] = LOADING
      local result = chunk(name)
      states[name] = nil
      if result ~= nil or loaded[name] == nil then
        loaded[name] = result == nil and true or result
      end
    end
    return loaded[name]
  end
end

---Clocks follow game time, so that a run depends only on its input.
---@return table
local function make_os()
  local function now()
    return STARTED + math.floor(host.now())
  end
  return {
    clock = host.now,
    difftime = os.difftime,
    time = function(date)
      return date and os.time(date) or now()
    end,
    date = function(format, time)
      return os.date(format or "%c", time or now())
    end,
  }
end

---Coroutines that nest without end would use up the native stack, which no error can recover from.
---@return table
local function make_coroutine()
  local library, depth = pick(coroutine, "create isyieldable running status yield"), 0
  local function leave(...)
    depth = depth - 1
    return ...
  end
  local function unwrap(passed, ...)
    if not passed then
      error(..., 0)
    end
    return ...
  end

  function library.resume(thread, ...)
    if type(thread) ~= "thread" then
      error("coroutine.resume: the coroutine is " .. type(thread) .. "; give one from coroutine.create", 2)
    elseif depth >= DEEPEST_COROUTINE or depth > 0 and host.stack_is_short() then
      return false, "stack overflow"
    end
    depth = depth + 1
    return leave(coroutine.resume(thread, ...))
  end
  function library.wrap(body)
    local resume, thread = library.resume, coroutine.create(body)
    return function(...)
      return unwrap(resume(thread, ...))
    end
  end
  return library
end

---@param se table
---@return table
local function script_globals(se)
  local globals = pick(_G, "_VERSION getmetatable setmetatable xpcall", pure_globals())
  pick(math, "random randomseed", globals.math)
  pick({ new = require("table.new"), clear = require("table.clear") }, "new clear", globals.table)
  globals._G, globals.os, globals.package = globals, make_os(), { loaded = {} }
  globals.coroutine = make_coroutine()
  globals.require = make_require(globals)

  function globals.print(...)
    local words = table.pack(...)
    for i = 1, words.n do
      words[i] = tostring(words[i])
    end
    host.print(table.concat(words, "\t"))
  end

  function globals.load(chunk, name, _, environment)
    return load(chunk, name, "t", environment or globals)
  end
  globals.loadstring = globals.load

  function globals.collectgarbage(option, ...)
    if option ~= nil and option ~= "collect" and option ~= "count" and option ~= "step" then
      error('collectgarbage: the engine paces the collector; ask for "collect", "count" or "step"', 2)
    end
    return collectgarbage(option or "collect", ...)
  end

  globals.se = setmetatable(se, {
    __metatable = false,
    __newindex = function(_, key, value)
      local problem = type(key) == "string" and type(value) == "function" and host.misnamed(key)
      if problem then
        error(problem, 2)
      end
      rawset(se, key, value)
    end,
  })
  return globals
end

---Gives strings the methods of the list, and then those that the game adds to its own `string`.
---@param globals table
local function lock_strings(globals)
  local metatable = getmetatable("")
  metatable.__index = setmetatable(pick(string, LIBRARIES.string), { __index = globals.string })
  metatable.__metatable = false
end

---One line for each of the innermost calls of a coroutine that has failed.
---@param thread thread
---@return string
local function traceback(thread)
  local lines = {}
  for level = 0, DEEPEST_TRACE do
    local call = debug.getinfo(thread, level, "Sln")
    if call and call.what ~= "C" then
      local place = call.name and (": in function '%s'"):format(call.name) or ""
      if call.currentline < 1 then
        -- Compiled code that runs out of memory does not know its line.
        call.currentline, place = math.max(call.linedefined, 1), ": in a loop of the code that starts on this line"
      end
      lines[#lines + 1] = ("%s:%d%s"):format(call.short_src, call.currentline, place)
    end
  end
  return table.concat(lines, "\n")
end

return {
  data_globals = pure_globals,
  game_globals = function(se)
    local globals = script_globals(se)
    lock_strings(globals)
    globals.utf8 = globals.require("utf8")
    return globals
  end,
  traceback = traceback,
}
