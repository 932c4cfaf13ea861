var s, x, y, dx, dy, n: int64;
begin
  read(s, x, y, dx, dy);
  while s > 0 do begin
    n := 0;
    while (n < 2 * s) and ((x mod s = 0) or (y mod s = 0) or not odd(x div s + y div s)) do begin
      inc(x, dx); inc(y, dy); inc(n)
    end;
    if n < 2 * s then writeln('After ', n, ' jumps the flea lands at (', x, ', ', y, ').')
    else writeln('The flea cannot escape from black squares.');
    read(s, x, y, dx, dy)
  end
end.
