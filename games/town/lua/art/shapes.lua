-- What the art is drawn with, besides `stack:fill`: repeatable noise and round shapes.

local shapes = {}

---A colour, or a function that gives one for each voxel.
---@alias Paint se.Color|fun(x: integer, y: integer, z: integer): se.Color?

---A number from 0 up to 1 that looks random, and is always the same for the same whole numbers.
---No product reaches 2^53, so every platform agrees.
---@param x number
---@param y number?
---@param z number?
---@return number
function shapes.noise(x, y, z)
  local n = (x * 73856093 + (y or 0) * 19349663 + (z or 0) * 83492791 + 4099) % 16777213
  n = (n * n + 12345) % 16777213
  return (n * n + 54321) % 16777213 / 16777213
end

---One item of a list, chosen by noise.
---@generic T
---@param list T[]
---@param x number
---@param y number?
---@param z number?
---@return T
function shapes.pick(list, x, y, z)
  return list[1 + math.floor(shapes.noise(x, y, z) * #list)]
end

---A ramp's middle colour, with flecks of its two ends.
---@param ramp Ramp
---@param flecks number The share of each end, from 0 to 0.5.
---@param x number
---@param y number?
---@param z number?
---@return integer
function shapes.fleck(ramp, flecks, x, y, z)
  local n = shapes.noise(x, y, z)
  return n < flecks and ramp[1] or n > 1 - flecks and ramp[3] or ramp[2]
end

---Bricks in courses, each course half a brick along from the last.
---@param ramp Ramp
---@param u integer Along the course.
---@param v integer Across the courses.
---@param length integer Of a brick and its joint.
---@param height integer
---@return integer
function shapes.masonry(ramp, u, v, length, height)
  local course = math.floor(v / height)
  u = u + course % 2 * math.floor(length / 2)
  if v % height == 0 or u % length == 0 then
    return ramp[1]
  end
  return shapes.noise(math.floor(u / length), course) < 0.35 and ramp[3] or ramp[2]
end

---Paints a level disc, or with `hole` a ring, about the middle of a stack.
---@param stack se.Stack
---@param z integer
---@param radius number
---@param paint Paint
---@param hole number? The inner radius.
function shapes.disc(stack, z, radius, paint, hole)
  local width, depth = stack:size()
  for y = 0, depth - 1 do
    for x = 0, width - 1 do
      local distance = (x + 0.5 - width / 2) ^ 2 + (y + 0.5 - depth / 2) ^ 2
      if distance <= radius ^ 2 and distance >= (hole or 0) ^ 2 then
        if type(paint) == "function" then
          stack:fill(x, y, z, 1, 1, 1, paint(x, y, z))
        else
          stack:set(x, y, z, paint)
        end
      end
    end
  end
end

---A flat white disc, or with `hole` a ring, for particles and decals to colour.
---@param radius integer
---@param hole number?
---@return se.Image
function shapes.circle(radius, hole)
  local image = se.image.new(2 * radius, 2 * radius)
  for y = 0, 2 * radius - 1 do
    for x = 0, 2 * radius - 1 do
      local distance = math.sqrt((x + 0.5 - radius) ^ 2 + (y + 0.5 - radius) ^ 2)
      image:set(x, y, distance <= radius and distance >= (hole or 0) and 0xffffff or nil)
    end
  end
  return image
end

---Paints a ball of leaves, which are old and dark below and young and pale above.
---@param stack se.Stack
---@param cx integer
---@param cy integer
---@param cz integer
---@param radius integer
---@param ramp Ramp
function shapes.foliage(stack, cx, cy, cz, radius, ramp)
  for z = -radius, radius do
    for y = -radius, radius do
      for x = -radius, radius do
        local depth = radius - math.sqrt(x * x + y * y + z * z * 1.3)
        if depth > 0 and depth < 3 then
          local n = shapes.noise(math.floor((cx + x) / 2), math.floor((cy + y) / 2), math.floor((cz + z) / 2))
          local age = z / radius + (n - 0.5) * 0.5
          if depth > n * 0.9 then
            stack:fill(cx + x, cy + y, cz + z, 1, 1, 1, ramp[age > 0.5 and 3 or age > 0 and 2 or 1])
          end
        end
      end
    end
  end
end

return shapes
