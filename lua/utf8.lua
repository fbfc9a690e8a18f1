-- Lua 5.4's `utf8` library, which LuaJIT lacks. Every script has it as a global.

local utf8 = { charpattern = "[%z\1-\127\194-\244][\128-\191]*" }

-- By the number of continuation bytes: the least code point that needs so many, and the first byte's marker.
local LEAST = { 0x80, 0x800, 0x10000 }
local MARKER = { 0xC0, 0xE0, 0xF0 }
local GREATEST = 0x10FFFF

---@param byte integer?
---@return boolean
local function continues(byte)
  return byte ~= nil and byte >= 0x80 and byte < 0xC0
end

---The code point that starts at byte `at` and where the next one starts, or nil if the bytes are not UTF-8.
---@param text string
---@param at integer
---@return integer?, integer
local function decode(text, at)
  local first = text:byte(at)
  if first < 0x80 then
    return first, at + 1
  end
  local more = first >= 0xF0 and 3 or first >= 0xE0 and 2 or 1
  local code = first - MARKER[more]
  for i = at + 1, at + more do
    local byte = text:byte(i)
    if not continues(byte) then
      return nil, at
    end
    code = code * 64 + byte - 0x80
  end
  local is_surrogate = code >= 0xD800 and code <= 0xDFFF
  return code >= LEAST[more] and code <= GREATEST and not is_surrogate and code or nil, at + more + 1
end

---A byte position, of which a negative one counts from the end.
---@param text string
---@param at integer
---@param least integer
---@param greatest number
---@return integer
local function position(text, at, least, greatest)
  local from_start = at < 0 and math.max(#text + at + 1, 0) or at
  if from_start < least or from_start > greatest then
    error(("utf8: position %d is outside the %d bytes of the text; give one inside it"):format(at, #text), 3)
  end
  return from_start
end

---@param at integer
local function refuse(at)
  error(("utf8: invalid UTF-8 code at byte %d; check the text with utf8.len first"):format(at), 3)
end

---The text that has these code points.
---@param ... integer
---@return string
function utf8.char(...)
  local pieces = {}
  for i, code in ipairs({ ... }) do
    if type(code) ~= "number" or code < 0 or code > GREATEST or code % 1 ~= 0 then
      error(("utf8.char: %s is not a code point; give a whole number up to 0x10FFFF"):format(tostring(code)), 2)
    end
    local more, tail = code >= LEAST[3] and 3 or code >= LEAST[2] and 2 or code >= LEAST[1] and 1 or 0, ""
    for _ = 1, more do
      tail, code = string.char(0x80 + code % 64) .. tail, math.floor(code / 64)
    end
    pieces[i] = string.char((MARKER[more] or 0) + code) .. tail
  end
  return table.concat(pieces)
end

---The code points of the characters that start from byte `first` to byte `last`.
---@param text string
---@param first integer?
---@param last integer?
---@return integer ...
function utf8.codepoint(text, first, last)
  local at = position(text, first or 1, 1, math.huge)
  local stop, codes = position(text, last or at, 0, #text), {}
  while at <= stop do
    local code, following = decode(text, at)
    codes[#codes + 1], at = code or refuse(at), following
  end
  return table.unpack(codes)
end

---Iterates over each character's byte position and code point.
---@param text string
---@return fun(): integer?, integer?
function utf8.codes(text)
  local following = 1
  return function()
    if following > #text then
      return nil, nil
    end
    local at = following
    local code, after = decode(text, at)
    following = after
    return at, code or refuse(at)
  end
end

---How many characters start from byte `first` to byte `last`; or nil, and the first byte that is not UTF-8.
---@param text string
---@param first integer?
---@param last integer?
---@return integer?, integer?
function utf8.len(text, first, last)
  local at, stop, count = position(text, first or 1, 1, #text + 1), position(text, last or -1, 0, #text), 0
  while at <= stop do
    local code, following = decode(text, at)
    if not code then
      return nil, at
    end
    at, count = following, count + 1
  end
  return count
end

---The byte at which the `n`th character from byte `from` starts, or nil. For 0, the start of the one at `from`.
---@param text string
---@param n integer
---@param from integer?
---@return integer?
function utf8.offset(text, n, from)
  local at = position(text, from or n >= 0 and 1 or #text + 1, 1, #text + 1)
  if n == 0 then
    while at > 1 and continues(text:byte(at)) do
      at = at - 1
    end
    return at
  elseif continues(text:byte(at)) then
    refuse(at)
  end
  local step = n > 0 and 1 or -1
  for _ = 1, n > 0 and n - 1 or -n do
    if at + step < 1 or at + step > #text + 1 then
      return nil
    end
    repeat
      at = at + step
    until at == 1 or not continues(text:byte(at))
  end
  return at
end

return utf8
