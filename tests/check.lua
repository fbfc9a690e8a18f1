-- What the API tests are written with. A test file calls `check.test` for each of its tests.

local check = {}

function check.test(name, body)
  local passed, problem = pcall(body)
  if not passed then
    error(("%s [%s]"):format(tostring(problem), name), 0)
  end
end

local function show(value)
  if type(value) ~= "table" then
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
  end
  local items = {}
  for key, item in pairs(value) do
    items[#items + 1] = tostring(key) .. " = " .. show(item)
  end
  table.sort(items)
  return "{" .. table.concat(items, ", ") .. "}"
end

-- Tables are compared by what they hold.
function check.equal(found, expected)
  if show(found) ~= show(expected) then
    error(("found %s, not %s"):format(show(found), show(expected)), 2)
  end
end

function check.near(found, expected, tolerance)
  for i, number in ipairs(expected) do
    if not found[i] or math.abs(found[i] - number) > (tolerance or 1e-6) then
      error(("found %s, not %s"):format(show(found), show(expected)), 2)
    end
  end
end

-- The call must raise a string that has these words.
function check.fails(words, body, ...)
  local passed, problem = pcall(body, ...)
  if passed or not problem:find(words, 1, true) then
    error(("expected an error with %q, found %s"):format(words, passed and "none" or problem), 2)
  end
end

function check.box(width, depth, height, color)
  local stack = se.stack.new(width, depth, height)
  stack:fill(0, 0, 0, width, depth, height, color or 0xFFFFFF)
  return stack
end

return check
