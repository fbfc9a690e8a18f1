-- Makes the tables of a search's cells. They hold only their numbers, and one metatable gives those their names.

local byte, rawget, setmetatable = string.byte, rawget, setmetatable

local PLACES = { x = 1, y = 2, col = 1, row = 2, storey = 3 }

local named = {
  __metatable = false,
  __index = function(cell, key)
    local place = PLACES[key]
    return place and rawget(cell, place)
  end,
}

---@param list table To fill.
---@param bytes string Five for each cell: its column and row, low byte first, and its storey.
---@param axes integer 2 to leave the storey out.
---@return se.Cell[]
return function(list, bytes, axes)
  for i = 1, #bytes / 5 do
    local x, x_high, y, y_high, storey = byte(bytes, i * 5 - 4, i * 5)
    x, y = x + x_high * 256, y + y_high * 256
    list[i] = setmetatable(axes == 2 and { x, y } or { x, y, storey }, named)
  end
  return list
end
