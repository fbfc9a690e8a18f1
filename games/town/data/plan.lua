-- The town. Columns and rows count from 0, with north at the top.

-- Floor plans: the rows of each storey, from the ground up.
--   > < ^ v stairs, by the way they climb    o the opening above them
--   b bed    t table    s shelf    h hearth    r rug
-- Furniture has its back to the north, except in the last row. Nobody climbs into a bed over its headboard.
local cottage = { { "bsh", "r.t" } }
local house = { { ".>h", "r.t" }, { "bo.", ".r." } }
local north_house = { { "r.h", ".>t" }, { "br.", "so." } } -- Its stairs keep clear of a door in the north wall.
local narrow = { { "s.", "^r", ".." }, { "..", "or", "tb" } }
local tall = { { "s.", "^r", ".." }, { "..", "ov", "tt" }, { "bs", "ro", ".." } }
local inn = { { "sh..", "tr.v", "...." }, { "b.>s", "br.o", "t..." }, { "bso.", ".r..", "t..b" } }
local tower = { { ".>s", ".r.", "t.." }, { "so.", ".r.", ".<." }, { ".>.", ".r.", ".ob" }, { "so.", ".r.", "t.." } }

local timbered = { build = "timber", color = "white", trim = "teal" }
local yellow = { build = "timber", color = "butter", trim = "red" }
local pink = { build = "plaster", color = "rose", trim = "teal" }
local blue = { build = "plaster", color = "sky", trim = "blue" }
local brick = { build = "brick", color = "brick", trim = "pine" }
local stone = { build = "stone", color = "sand", trim = "red" }

return {
  -- Two letters for each cell. The first is its ground:
  --   . grass    , meadow    ^ forest    : path    # cobbles    + paving    ~ water
  --   = bridge, 3 cells long, from a row that divides by 3
  -- The second is what stands there:
  --   l lamp    b d bench    o barrels    1 2 3 4 stalls    F fountain    W windmill    B boat    D ducks
  --   k cafe table    v flower tub    T C A trees    u * bushes    r y p tulips    c cabbages    w lilies
  cells = {
    --   2   4   6   8   10  12  14  16  18  20  22  24  26  28  30  32
    "^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ", -- 0
    "^ ^ ^ ^ ^ ^ ^ , , . , , . . . . , . , , , , . . . . , ^ ^ ^ ^ ^ ^ ^ ", -- 1
    "^ ^ ^ . . . . . , . . . , . , . . . . . . . . . . . . , . . , ^ ^ ^ ", -- 2
    "^ ^ ^ , . , . . . . , . , . , . # # . . , , , . . , . ,T. , . ^ ^ ^ ", -- 3
    "^ ^ ^ . . . . , , . . . . . . , # # , . . . , , , . . , , . . ^ ^ ^ ", -- 4
    "^ ^ ^ , , , ,T. , : , , . , : . # # . , : , . , . : . , , , , ^ ^ ^ ", -- 5
    "^ ^ , . , , . . # # # # # # # #l# # # # # # # #l# # # # # .T. , ^ ^ ", -- 6
    "^ ^ . . . , . , . . , , . . .A. # # . , . ,T. . . . . , # . . . ^ ^ ", -- 7
    "^ ^ . . , , . . . . , . . . , . # # . . . . , . . , , . # . . . ^ ^ ", -- 8
    "^ ^ . , . , . . . . , . , , . .u# # . , . . . . . , , . # . . . ^ ^ ", -- 9
    "^ ^ . . . . . . . . . . . , . . # # , , . , . .*. . . , # . , . ^ ^ ", -- 10
    "^ ^ . . , .u. . . . .o, . . . .*# # ,*. . . .C. . . . . # . .u, ^ ^ ", -- 11
    "^ . # # # # # # # # # # # # # # # # # # # # # # . , , ,u# . . , , ^ ", -- 12
    "^ , . # #l# # # # # +l+ + + +v+l+ + +l+ + + + #l. . . . # . , .T. ^ ", -- 13
    "^ , ,T. , . .*. . # + +1+ +b+ + + + + +1+ +2+o# # # # #l# . . . . ^ ", -- 14
    "^ , . . . . . . , # + + + + + +F+ + + + + + + # # # # # # . . .C, ^ ", -- 15
    "^ ,A, . . . , . . # +d+ + + + + + + + + + + + # .*. ,u. . . . , . ^ ", -- 16
    "^ . . . , , . . , # +v+ + + + + + + + +k+ +3+o#v.r, , , . . . . , ^ ", -- 17
    "^ . . . , , . , . # + +3+o+4+ + + + + + + + + #v.r. . . , , . . . ^ ", -- 18
    "^ . , : . . .*, ,C#o+ + + + + + + + + +k+ + + # .*. .C. , : .*,u, ^ ", -- 19
    "^ , . #l# # # # # # #l# #b# # #l# # #l# #b# #v#l# #b# # #l#o# . , ^ ", -- 20
    "~ ~ ~ ~ ~ = ~ ~ ~w~ ~ ~ ~ ~ ~ ~ = = ~ ~ ~ ~ ~ ~w~ ~ ~ ~ ~ ~ ~w~ ~ ~ ", -- 21
    "~ ~ ~w~ ~ = ~ ~ ~ ~ ~ ~ ~B~ ~ ~ = = ~ ~ ~D~ ~ ~ ~ ~B~ ~ ~ ~ ~ ~ ~ ~ ", -- 22
    "~ ~ ~ ~ ~ = ~ ~ ~ ~w~ ~ ~ ~ ~w~ = = ~ ~w~ ~ ~ ~ ~ ~ ~ ~ ~w~ ~ ~ ~ ~ ", -- 23
    "^ . . # # # # # #l# # # #o# # #l# # #l# # # # # # # # # #l# # . . ^ ", -- 24
    "^ . .C, ,u. , , . ,u. . , ,y.y.y: : . ,p,p.p,u, , . . . . . .A. . ^ ", -- 25
    "^ , . . . . . . . . ,W. , ,r,r,r: : .*. . . . . . , . . . . . . . ^ ", -- 26
    "^ ^ . . . . , . , .o. . , ,p.p.p: : . . , . , . . . . , ,*. , . ^ ^ ", -- 27
    "^ ^ . .T. . : . .u. : : . .y.y.y: : . ,*. : , . . . , . . , . . ^ ^ ", -- 28
    "^ ^ . , , , : . . , : : . ,r,r,r: : , . . : . . . . : , , ,A. . ^ ^ ", -- 29
    "^ ^ ^ . . . : : : : : : : : : : : : : : : : : : : : : . . . , ^ ^ ^ ", -- 30
    "^ ^ ^ . , , . . . ,T. . ,c.c.c.c. . . .C. ,y.y.y,y.y, . , . , ^ ^ ^ ", -- 31
    "^ ^ ^ ^ ^ ^ ^ . . , . . ,c.c,c.c. , . . . . , . . , . ^ ^ ^ ^ ^ ^ ^ ", -- 32
    "^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ", -- 33
  },

  -- They stand two cells apart, so that opening one up takes no wall or eaves from the next.
  houses = {
    { col = 24, row = 11, plan = tower, style = stone, roof = "teal", ridge = "spire", door = "south" },
    { col = 11, row = 9, plan = inn, style = timbered, roof = "clay", ridge = "we", door = "south" },
    { col = 19, row = 9, plan = narrow, style = pink, roof = "slate", ridge = "ns", door = "south" },
    { col = 24, row = 7, plan = north_house, style = yellow, roof = "red", ridge = "we", door = "north" },
    { col = 7, row = 9, plan = tall, style = brick, roof = "slate", ridge = "ns", door = "south" },
    { col = 2, row = 10, plan = house, style = blue, roof = "clay", ridge = "we", door = "south" },
    { col = 7, row = 15, plan = narrow, style = yellow, roof = "red", ridge = "ns", door = "east" },
    { col = 2, row = 17, plan = cottage, style = pink, roof = "plum", ridge = "we", door = "south" },
    { col = 28, row = 17, plan = cottage, style = blue, roof = "clay", ridge = "we", door = "south" },
    { col = 8, row = 3, plan = house, style = pink, roof = "plum", ridge = "we", door = "south" },
    { col = 13, row = 2, plan = narrow, style = timbered, roof = "red", ridge = "ns", door = "south" },
    { col = 19, row = 3, plan = house, style = brick, roof = "slate", ridge = "we", door = "south" },
    { col = 24, row = 2, plan = tall, style = blue, roof = "red", ridge = "ns", door = "south" },
    { col = 5, row = 26, plan = house, style = timbered, roof = "clay", ridge = "we", door = "south" },
    { col = 25, row = 27, plan = cottage, style = brick, roof = "slate", ridge = "we", door = "south" },
    { col = 20, row = 26, plan = cottage, style = timbered, roof = "gold", ridge = "we", door = "south" },
  },

  -- Each runs east along the north edge of its cell, or south along the west edge, or both.
  fences = {
    { col = 18, row = 25, cols = 5, rows = 4 },
    { col = 13, row = 25, cols = 3, rows = 5 },
    { col = 11, row = 31, cols = 5, rows = 2 },
    { col = 24, row = 16, cols = 6, rows = 4 },
    { col = 3, row = 14, cols = 6 },
  },

  -- Each runs east from one lamp to another.
  bunting = {
    { col = 10, row = 13, cols = 5 },
    { col = 18, row = 13, cols = 5 },
    { col = 15, row = 20, cols = 3 },
  },

  start = { 17, 18 },

  -- Each wanders among their haunts by day, and sleeps in the bed at a column, a row and a storey.
  folk = {
    { look = { coat = "blue", hair = "wood" }, bed = { 11, 9, 1 }, haunts = { { 14, 17 }, { 14, 14 }, { 17, 14 } } },
    {
      look = { coat = "teal", hair = "timber", skin = 1 },
      bed = { 20, 11, 1 },
      haunts = { { 19, 15 }, { 21, 15 }, { 21, 18 } },
    },
    {
      look = { coat = "plum", hair = "white", hat = "plum" },
      bed = { 8, 17, 1 },
      haunts = { { 12, 19 }, { 18, 19 }, { 6, 20 } },
    },
    {
      look = { coat = "gold", hair = "iron", skin = 2 },
      bed = { 5, 26, 1 },
      haunts = { { 16, 22 }, { 16, 29 }, { 10, 29 }, { 13, 19 } },
    },
    { look = { coat = "leaf", hair = "clay" }, bed = { 11, 10, 1 }, haunts = { { 12, 15 }, { 12, 17 }, { 11, 15 } } },
    {
      look = { coat = "slate", hair = "timber", hat = "iron", skin = 2 },
      bed = { 26, 13, 2 },
      haunts = { { 21, 12 }, { 5, 12 }, { 25, 15 } },
    },
    {
      look = { coat = "blossom", hair = "timber", hat = "sand", skin = 1 },
      bed = { 24, 7, 1 },
      haunts = { { 22, 24 }, { 27, 24 }, { 20, 18 } },
    },
    { look = { coat = "clay", hair = "gold" }, bed = { 7, 9, 2 }, haunts = { { 18, 16 }, { 16, 6 }, { 13, 16 } } },
    {
      look = { coat = "mint", hair = "iron", skin = 1 },
      bed = { 11, 9, 2 },
      haunts = { { 21, 19 }, { 17, 22 }, { 18, 14 } },
    },
  },
}
