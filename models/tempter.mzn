% Tempter of the Bone: the time-indexed model, as `tempter cnf --plain` writes it.
%
%     tempter dzn models/sample.txt --case 2 > maze.dzn
%     minizinc --solver gecode models/tempter.mzn maze.dzn

int: rows;
int: columns;
int: T;
array[1..2] of int: start;  % row, column
array[1..2] of int: door;
array[1..rows, 1..columns] of 0..1: wall;

set of int: Second = 0..T;
set of int: Row = 1..rows;
set of int: Column = 1..columns;

% x[t, r, c]: the dog is in row r, column c at second t.
array[Second, Row, Column] of var bool: x;

% It is never on a wall.
constraint forall(t in Second, r in Row, c in Column where wall[r, c] = 1)(not x[t, r, c]);

% It is on the start at second 0, and on the door at second T.
constraint x[0, start[1], start[2]] /\ x[T, door[1], door[2]];

% It is on exactly one cell each second.
constraint forall(t in Second)(sum(r in Row, c in Column)(x[t, r, c]) = 1);

% Each step goes to a neighbour.
constraint forall(t in 0..T - 1, r in Row, c in Column)(
  x[t, r, c] -> exists(i in Row, j in Column where abs(i - r) + abs(j - c) = 1)(x[t + 1, i, j])
);

% It enters no cell twice.
constraint forall(r in Row, c in Column)(sum(t in Second)(x[t, r, c]) <= 1);

% No search annotation: many of x are fixed, which Chuffed does not take in one.
solve satisfy;

function int: row_at(int: t) = sum(r in Row, c in Column)(r * fix(x[t, r, c]));
function int: column_at(int: t) = sum(r in Row, c in Column)(c * fix(x[t, r, c]));

output ["YES "] ++ [
  if row_at(t) < row_at(t - 1) then "U"
  elseif row_at(t) > row_at(t - 1) then "D"
  elseif column_at(t) < column_at(t - 1) then "L"
  else "R" endif
  | t in 1..T
] ++ ["\n"];
