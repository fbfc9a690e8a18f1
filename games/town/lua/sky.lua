-- The time of day, and the light that goes with it. The sun and the moon are one light that holds its angles and
-- changes only its colour, so the map's shadows never have to be drawn again.

local HOUR = 12 -- Seconds.
local SKIP_SPEED = 6 -- Hours a second.
local NOON, LATE = 12, 22 -- The hours that `sky.skip` goes to.

-- The ambient light is the colour of shadows.
local KEYS = {
  { hour = 0, sun = 0x4866a8, ambient = 0x2e3c78 },
  { hour = 4.5, sun = 0x4866a8, ambient = 0x2e3c78 },
  { hour = 6, sun = 0xf4b8a8, ambient = 0x8478b0 },
  { hour = 8, sun = 0xffffff, ambient = 0xc2bede },
  { hour = 16.5, sun = 0xffffff, ambient = 0xc2bede },
  { hour = 18, sun = 0xffdca4, ambient = 0xac94bc },
  { hour = 19, sun = 0xf0ac84, ambient = 0x7464a8 },
  { hour = 20.5, sun = 0x4866a8, ambient = 0x2e3c78 },
  { hour = 24, sun = 0x4866a8, ambient = 0x2e3c78 },
}

local sky = {}

---From 0 up to 24.
---@type number
sky.hour = 10

local skipping = 0 -- Hours that are still to be hurried through.

---@param from integer
---@param to integer
---@param share number From 0 to 1.
---@return integer
local function mix(from, to, share)
  local r, g, b = se.channels(from)
  local to_r, to_g, to_b = se.channels(to)
  return se.rgb(r + (to_r - r) * share, g + (to_g - g) * share, b + (to_b - b) * share)
end

---Whether it is dark enough for lamps.
---@param late number? Hours by which to put off the evening, and bring on the morning.
---@return boolean
function sky.dark(late)
  return sky.hour >= 18.3 + (late or 0) or sky.hour < 6.5 - (late or 0)
end

---Hurries on from day to night, or from night to day.
function sky.skip()
  if skipping == 0 then
    skipping = ((sky.dark() and NOON or LATE) - sky.hour) % 24
  end
end

---@param world se.World
---@param dt number
function sky.update(world, dt)
  local skipped = math.min(skipping, SKIP_SPEED * dt)
  skipping = skipping - skipped
  sky.hour = (sky.hour + dt / HOUR + skipped) % 24

  local i = 1
  while KEYS[i + 1].hour < sky.hour do
    i = i + 1
  end
  local from, to = KEYS[i], KEYS[i + 1]
  local share = (sky.hour - from.hour) / (to.hour - from.hour)
  world:set_ambient(mix(from.ambient, to.ambient, share))
  world:set_sun({ color = mix(from.sun, to.sun, share), direction = 2.1, elevation = 0.85, shading = 0.11 })
end

return sky
