{ See obey.cpp. }
var
  kept: array [1..600000000] of byte;
  word: string;

function descend(depth: longint): longint;
begin
  if depth = 0 then descend := 0 else descend := descend(depth - 1) + 1
end;

begin
  readln(word);
  if word = 'fill' then fillchar(kept, sizeof(kept), 1);
  if (word = 'descend') and (descend(1000000) <> 1000000) then halt(1);
  if word = 'throw' then runerror(201);
  writeln('ok')
end.
