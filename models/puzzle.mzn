% A puzzle with rules: the model of tempter.mzn, with any ends and with clues.
%
%     tempter dzn models/zip.txt > puzzle.dzn
%     minizinc --solver gecode models/puzzle.mzn puzzle.dzn

int: rows;
int: columns;
int: T;

% A cell is its number in reading order, from 1.
set of int: Cell = 1..rows * columns;
set of Cell: walls;
set of Cell: starts;  % the S, or without one every `.`
set of Cell: doors;
set of Cell: visit;
array[int] of Cell: order;
array[int] of int: at_second;
array[int] of Cell: at_cell;
set of Cell: fence_right;
set of Cell: fence_below;

set of int: Second = 0..T;

function int: row(int: c) = (c - 1) div columns + 1;
function int: column(int: c) = (c - 1) mod columns + 1;
test leads_on(int: c, int: d) =
  (d = c + 1 /\ row(c) = row(d) /\ not (c in fence_right))
  \/ (d = c + columns /\ not (c in fence_below));

% x[t, c]: the dog is on cell c at second t.
array[Second, Cell] of var bool: x;

% It is never on a wall, and on exactly one cell each second.
constraint forall(t in Second, c in walls)(not x[t, c]);
constraint forall(t in Second)(sum(c in Cell)(x[t, c]) = 1);

% It begins on a start. If there are doors it ends on one, and crosses none.
constraint exists(c in starts)(x[0, c]);
constraint card(doors) = 0 \/ exists(c in doors)(x[T, c]);
constraint forall(t in 0..T - 1, c in doors)(not x[t, c]);

% Each step goes to a neighbour that is behind no fence.
constraint forall(t in 0..T - 1, c in Cell)(
  x[t, c] -> exists(d in Cell where leads_on(c, d) \/ leads_on(d, c))(x[t + 1, d])
);

% It enters no cell twice.
constraint forall(c in Cell)(sum(t in Second)(x[t, c]) <= 1);

% The clues.
constraint forall(c in visit union array2set(order))(exists(t in Second)(x[t, c]));
constraint forall(k in 2..length(order), t in Second)(
  x[t, order[k]] -> exists(u in 0..t - 1)(x[u, order[k - 1]])
);
constraint forall(k in index_set(at_cell))(
  exists(t in Second where t = at_second[k])(x[t, at_cell[k]])
);

solve satisfy;

function int: cell_at(int: t) = sum(c in Cell)(c * fix(x[t, c]));

output ["YES \(row(cell_at(0))),\(column(cell_at(0))) "] ++ [
  if row(cell_at(t)) < row(cell_at(t - 1)) then "U"
  elseif row(cell_at(t)) > row(cell_at(t - 1)) then "D"
  elseif cell_at(t) < cell_at(t - 1) then "L"
  else "R" endif
  | t in 1..T
] ++ ["\n"];
