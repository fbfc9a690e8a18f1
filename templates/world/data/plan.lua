-- One letter a cell: . grass   : path   T tree   - a wall on the north edge   | a wall on the west edge   + both
return {
  "T..T.....T.T",
  "...+--|.....",
  ".T.|::|..T..",
  "...|::|.....",
  "...-:-....T.",
  "T...:.......",
  "....::::::::",
  "..T.:...T...",
  "....:......T",
  "T...:.T..T..",
}
