//! Each algorithm in a few lines of Python, as a learner would write it, and the steps that light each line.

use Beat::*;

/// A kind of step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    /// The first frame.
    Open,
    Begin,
    Move,
    Leave,
    /// The next cell is marked by an earlier walk.
    Meet,
    /// The next cell is on this walk.
    Loop,
    /// A walk is over, or a call returns.
    Settle,
    Pop,
    Stale,
    Goal,
    /// A push at the same cost.
    Free,
    /// A push at one more.
    Paid,
    Find,
    Join,
    /// The last frame.
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Listing(&'static [(&'static str, &'static [Beat])]);

impl Listing {
    pub fn line(self, beat: Beat) -> Option<usize> {
        self.0.iter().position(|(_, beats)| beats.contains(&beat))
    }

    pub fn lines(self) -> Vec<&'static str> {
        self.0.iter().map(|&(line, _)| line).collect()
    }
}

pub const SIMULATE: Listing = Listing(&[
    ("for start in cells:", &[Open]),
    ("  cell, seen = start, set()", &[Begin]),
    ("  while inside(cell):", &[Leave]),
    ("    if cell in seen: break", &[Loop]),
    ("    seen.add(cell)", &[]),
    ("    cell = follow(cell)", &[Move]),
    ("  if not inside(cell): count += 1", &[Settle]),
    ("print(count)", &[End]),
]);

pub const ONE_WALK: Listing = Listing(&[
    ("cell, seen = (0, 0), set()", &[Open, Begin]),
    ("while inside(follow(cell)):", &[Leave]),
    ("  if cell in seen: break", &[Loop]),
    ("  seen.add(cell)", &[]),
    ("  cell = follow(cell)", &[Move]),
    ("print(-1 if cell in seen else cell)", &[End]),
]);

pub const UNGUARDED: Listing = Listing(&[
    ("for start in cells:", &[Open]),
    ("  cell = start", &[Begin]),
    ("  while inside(cell):", &[Leave, Loop, End]),
    ("    cell = follow(cell)", &[Move]),
    ("  count += 1", &[Settle]),
    ("print(count)", &[]),
]);

pub const ONE_UNGUARDED_WALK: Listing = Listing(&[
    ("cell = (0, 0)", &[Open, Begin]),
    ("while inside(follow(cell)):", &[Leave, Loop, End]),
    ("  cell = follow(cell)", &[Move]),
    ("print(cell)", &[]),
]);

pub const SHARED_VISITED: Listing = Listing(&[
    ("for cell in cells:", &[Open]),
    ("  way = []", &[Begin]),
    ("  while inside(cell):", &[Leave]),
    ("    if visited[cell]: break", &[Meet, Loop]),
    ("    visited[cell] = True", &[]),
    ("    way.append(cell)", &[]),
    ("    cell = follow(cell)", &[Move]),
    ("  if not inside(cell): count += len(way)", &[Settle]),
    ("print(count)", &[End]),
]);

pub const BFS: Listing = Listing(&[
    ("for start in unseen_cells:", &[Open]),
    ("  queue, way = deque([start]), []", &[Begin]),
    ("  while queue:", &[]),
    ("    way.append(queue.popleft())", &[Pop]),
    ("    to = follow(way[-1])", &[]),
    ("    if not inside(to): fate = ESCAPES", &[Leave]),
    ("    elif to in way: fate = TRAPPED", &[Loop]),
    ("    elif to in mark: fate = mark[to]", &[Meet]),
    ("    else: queue.append(to)", &[Move]),
    ("  for cell in way: mark[cell] = fate", &[Settle]),
    ("print(count(mark, ESCAPES))", &[End]),
]);

pub const DFS: Listing = Listing(&[
    ("def dfs(cell):", &[Open]),
    ("  if not inside(cell): return 2", &[Leave]),
    ("  if mark[cell] != 0: return mark[cell]", &[Meet, Loop]),
    ("  mark[cell] = 1", &[Begin, Move]),
    ("  mark[cell] = dfs(follow(cell))", &[Settle]),
    ("  return mark[cell]", &[]),
    ("print(sum(dfs(c) == 2 for c in cells))", &[End]),
]);

pub const DFS_LOOPS: Listing = Listing(&[
    ("def dfs(cell):", &[Open]),
    ("  if mark[cell] == 1: return 1", &[Loop]),
    ("  if mark[cell] == 2: return 0", &[Meet]),
    ("  mark[cell] = 1", &[Begin, Move]),
    ("  new_loops = dfs(follow(cell))", &[]),
    ("  mark[cell] = 2", &[Settle]),
    ("  return new_loops", &[]),
    ("print(sum(dfs(c) for c in cells))", &[End]),
]);

pub const DFS_LENGTHS: Listing = Listing(&[
    ("def dfs(cell):", &[Open]),
    ("  if not inside(cell): return 0", &[Leave]),
    ("  if cell in stack: size_loop(cell)", &[Loop]),
    ("  if cell in length: return length[cell]", &[Meet]),
    ("  stack.append(cell)", &[Begin, Move]),
    ("  rest = dfs(follow(cell))", &[]),
    ("  stack.pop()", &[]),
    ("  return length.setdefault(cell, rest + 1)", &[Settle]),
    ("best = max(cells, key=dfs)", &[End]),
]);

pub const REVERSE_BFS: Listing = Listing(&[
    ("for cell in cells:", &[Open]),
    ("  if not inside(follow(cell)):", &[]),
    ("    queue.append(cell)", &[Leave]),
    ("while queue:", &[]),
    ("  cell = queue.popleft()", &[Pop]),
    ("  count += 1", &[]),
    ("  for other in neighbours(cell):", &[]),
    ("    if follow(other) == cell:", &[]),
    ("      queue.append(other)", &[Move]),
    ("print(count)", &[End]),
]);

pub const UNION_FIND: Listing = Listing(&[
    ("for cell in cells:", &[Open]),
    ("  to = follow(cell)", &[]),
    ("  if not inside(to): to = OUTSIDE", &[]),
    ("  a, b = find(cell), find(to)", &[Find]),
    ("  if a == b: continue", &[Loop]),
    ("  union(a, b)", &[Join]),
    ("print(size[find(OUTSIDE)] - 1)", &[End]),
]);

pub const UNION_FIND_LOOPS: Listing = Listing(&[
    ("for cell in cells:", &[Open]),
    ("  a, b = find(cell), find(follow(cell))", &[Find]),
    ("  if a == b: loops += 1", &[Loop]),
    ("  else: union(a, b)", &[Join]),
    ("print(loops)", &[End]),
]);

pub const DEQUE: Listing = Listing(&[
    ("d, q = {start: 0}, deque([start])", &[Open, Begin]),
    ("while q:", &[]),
    ("  cell = q.popleft()", &[Pop]),
    ("  if cell == goal: break", &[Goal]),
    ("  for to in neighbours(cell):", &[]),
    ("    if to in d: continue", &[]),
    ("    d[to] = d[cell] + wall[to]", &[]),
    ("    if wall[to]: q.append(to)", &[Paid]),
    ("    else: q.appendleft(to)", &[Free]),
    ("print(d[goal])", &[End]),
]);

pub const DEQUE_TURNS: Listing = Listing(&[
    ("d[start], q = 0, deque([(0, start)])", &[Open, Begin]),
    ("while q:", &[]),
    ("  cost, cell = q.popleft()", &[Pop]),
    ("  if cost > d[cell]: continue", &[Stale]),
    ("  if cell == goal: break", &[Goal]),
    ("  for to in neighbours(cell):", &[]),
    ("    turn = to != follow(cell)", &[]),
    ("    if cost + turn >= d[to]: continue", &[]),
    ("    d[to] = cost + turn", &[]),
    ("    if turn: q.append((d[to], to))", &[Paid]),
    ("    else: q.appendleft((d[to], to))", &[Free]),
    ("print(d[goal])", &[End]),
]);

pub const DIJKSTRA: Listing = Listing(&[
    ("d[start], heap = 0, [(0, start)]", &[Open, Begin]),
    ("while heap:", &[]),
    ("  cost, cell = heappop(heap)", &[Pop]),
    ("  if cost > d[cell]: continue", &[Stale]),
    ("  if cell == goal: break", &[Goal]),
    ("  for to in neighbours(cell):", &[]),
    ("    new = cost + price(cell, to)", &[]),
    ("    if new < d[to]:", &[]),
    ("      d[to] = new", &[]),
    ("      heappush(heap, (new, to))", &[Free, Paid]),
    ("print(d[goal])", &[End]),
]);

pub const PLAIN_QUEUE: Listing = Listing(&[
    ("d, q = {start: 0}, deque([start])", &[Open, Begin]),
    ("while q:", &[]),
    ("  cell = q.popleft()", &[Pop]),
    ("  if cell == goal: break", &[Goal]),
    ("  for to in neighbours(cell):", &[]),
    ("    if to in d: continue", &[]),
    ("    d[to] = d[cell] + price(cell, to)", &[]),
    ("    q.append(to)", &[Free, Paid]),
    ("print(d[goal])", &[End]),
]);
