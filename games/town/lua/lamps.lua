-- The lights that stay where they are. Hearths and candles always burn; street lamps and windows light up at dusk.

local palette = require("art.palette")
local shapes = require("art.shapes")
local sky = require("sky")
local tiles = require("tiles")

local lamps = {}

---@class Lamp
---@field z number From the bottom of the storey.
---@field radius number
---@field color se.Color
---@field outdoors boolean? Whether it is put out by day.

---@type { switch: fun(on: boolean), late: number, on: boolean? }[]
local switches = {}

---Has a function called at dusk and at dawn. Each has its own minute, so the town lights up bit by bit.
---@param switch fun(on: boolean)
function lamps.on_switch(switch)
  switches[#switches + 1] = { switch = switch, late = shapes.noise(#switches) * 0.9 }
end

---Adds the lights that the props of one cell carry, in every storey.
---@param world se.World
---@param col integer
---@param row integer
function lamps.add(world, col, row)
  local _, _, storeys = world:size()
  for storey = 0, storeys - 1 do
    local prop = world:get("prop", col, row, storey)
    local lamp = prop and prop:props().light --[[@as Lamp?]]
    if lamp then
      local x, y = tiles.middle(col, row)
      local z = storey * tiles.STOREY + lamp.z
      local light = world:add_light({ x = x, y = y, z = z, radius = lamp.radius, color = lamp.color, baked = true })
      if lamp.outdoors then
        lamps.on_switch(function(on)
          light:set_color(on and lamp.color or 0x000000)
        end)
      end
    end
  end
end

---@param world se.World
function lamps.start(world)
  local fire, glass = palette.fire, palette.lit_glass
  world:set_glow({ palette.lamp_flame, palette.dial, fire[1], fire[2], fire[3], glass[1], glass[2], glass[3] })
  world:set_smooth_light(true)
end

function lamps.update()
  for _, entry in ipairs(switches) do
    local on = sky.dark(entry.late)
    if on ~= entry.on then
      entry.on = on
      entry.switch(on)
    end
  end
end

return lamps
