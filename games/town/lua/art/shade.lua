-- Paints sunlight onto a finished stack, since the engine draws each voxel in exactly its own colour.
-- `tiles.finish` is the only caller, and no other file knows where the sun is.

local palette = require("art.palette")

local CELL, STOREY = 24, 32
local LEVELS = 10
local SHADOW = { 0.5, 0.48, 0.66 } -- What the deepest shade leaves of red, green and blue.
local UNSHADED = { [palette.lamp_flame] = true, [palette.hearth_flame] = true }

---@type table<integer, integer>
local mixed = {}

---@param color integer
---@param level integer From 0, in full sun, to `LEVELS`.
---@return integer
local function darken(color, level)
  local key = color * 16 + level
  if not mixed[key] then
    local r, g, b, a = se.channels(color)
    local t = level / LEVELS
    mixed[key] = se.rgb(r - r * t * (1 - SHADOW[1]), g - g * t * (1 - SHADOW[2]), b - b * t * (1 - SHADOW[3]), a)
  end
  return mixed[key]
end

-- The stack's voxels, with a margin of 1 on each side and 3 above. It is kept between calls, to be grown only once.
---@type (integer|boolean)[]
local voxels = {}

---@param stack se.Stack Changed in place.
return function(stack)
  local width, depth, height = stack:size()
  local row, layer = width + 2, (width + 2) * (depth + 2)
  for i = 1, layer * (height + 3) do
    voxels[i] = false
  end
  local get = stack.get
  for z = 0, height - 1 do
    for y = 0, depth - 1 do
      local start = z * layer + (y + 1) * row + 2
      for x = 0, width - 1 do
        voxels[start + x] = get(stack, x, y, z) or false
      end
    end
  end

  -- A stack that fills its cell one way goes on into the next, so it has no face there.
  local first_x, last_x = width == CELL and 0 or -1, width == CELL and width - 1 or -1
  local first_y, last_y = depth == CELL and 0 or -1, depth == CELL and depth - 1 or -1
  for z = 0, height - 1 do
    for y = 0, depth - 1 do
      for x = 0, width - 1 do
        local i = z * layer + (y + 1) * row + 2 + x
        local color = voxels[i]
        if color and not UNSHADED[color] then
          local top = not voxels[i + layer] and (z < height - 1 or height ~= STOREY)
          local level, side = 0, nil
          if y ~= last_y and not voxels[i + row] then
            level, side = 1, row
          elseif x ~= last_x and not voxels[i + 1] then
            level, side = 5, 1
          elseif x ~= first_x and not voxels[i - 1] then
            level, side = 3, -1
          elseif y ~= first_y and not voxels[i - row] then
            level, side = 5, -row
          end
          if top then
            level = math.max(level - 1, 0)
          elseif side and (voxels[i + side + layer] or voxels[i + side + 2 * layer]) then
            level = level + 3 -- Under a ledge.
          end
          if level > 0 then
            stack:set(x, y, z, darken(color --[[@as integer]], level))
          end
        end
      end
    end
  end
end
