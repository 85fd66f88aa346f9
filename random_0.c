#include "heap.h"
struct state { lh_set seen; struct node *last, *slots[4]; int count; };
static int total;
#define HELPER(name) static int name(struct node *p, struct node *q, int room, int *out, struct state *s, struct root *root, int limit)
HELPER(part0) {
 int a = 0, b = 1;
 if (2 == b) return 0;
 for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { q = (p ? RIGHT(p) : NULL); if (p && q && KEY(p) >= KEY(q)) goto end; }
 if (p && RIGHT(p) != s->slots[2]) return -1;
end:
 return 1;
}
HELPER(walk0) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 switch ((int)lh_set_size(&s->seen)) { case 0: if (s->count >= ((1 + a) & 7)) goto end; case 1: s->slots[s->count++ & 3] = p; break; default: if (s->slots[s->count & 3] != (p ? LEFT(p) : q)) goto end; }
 if (p && !walk0(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && !walk0(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 *out = total;
end:
 return 1;
}
INVARIANT(0) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if ((!q) && walk0(s->last, p, 3, &b, s, root, limit)) return 1;
 
 if (p && RIGHT(p) == s->last) { total = 2; if (p) RIGHT(p) = p; } else { if (p) KEY(p) = (p ? KEY(p) : 1); }
 
end:
 return 1;
}
HELPER(part1) {
 int a = 0, b = 1;
 if (p && !lh_set_add(&s->seen, p)) return -1;
 for (p = s->slots[0]; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { s->last = SECOND; out = (p == q) ? &s->count : &b; }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (s->count >= b) continue; b++; q = s->last; }
end:
 return 1;
}
HELPER(walk1) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 1;
 if (p && q && KEY(p) == KEY(q)) { if (b >= s->count) { if (p && LEFT(p) == FIRST) return 0; } else { if (p && RIGHT(p) == FIRST) goto end; } } else { switch (a) { case 0: if (!p) goto end; case 1: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; q = p; b++; } break; default: a = s->count; } }
 if (p && walk1(RIGHT(p), q, room - 1, &a, s, root, limit) == 1) return 0;
 if (p && walk1(RIGHT(p), q, room - 1, &a, s, root, limit) == 0) return 0;
 out = (q) ? &s->count : &b;
end:
 return SIZE;
}
INVARIANT(1) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (part1(FIRST, q, 0, &b, s, root, limit) >= 0) return 0;
 if (b == s->count) return 0;
 if (part1(SECOND, p, 0, out, s, root, limit) < 0) return 0;
 if (FIRST && LEFT(FIRST) == RIGHT(p)) return 0;
end:
 return 1;
}
HELPER(part2) {
 int a = 0, b = 1;
 p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { p = q; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { total = 1; a++; } total = s->count; }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (q) continue; s->last = SECOND; if (p) KEY(p) = (p ? KEY(p) : 2); }
 if (p && !lh_set_add(&s->seen, p)) return 0;
end:
 return (p ? KEY(p) : 2) < total;
}
HELPER(walk2) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 a = ((SIZE + limit) & 7);
 if (p && walk2(LEFT(p), q, room - 1, &a, s, root, limit) != 0) return 0;
 if (p && !walk2(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 *out = limit;
end:
 return 1;
}
INVARIANT(2) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 a = walk2(FIRST, NULL, 3, out, s, root, limit);
 if (q != SECOND) return 0;
 p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if (!p) continue; total = b; lh_set_add(&s->seen, p); }
 if (s->count != (((int)lh_set_size(&s->seen) + a) & 7)) return 0;
end:
 return 1;
}
HELPER(part3) {
 int a = 0, b = 1;
 { lh_set own = {0}; for (q = s->last; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; if (!q) { if (s->last != s->last) return -1; } else { if (p == FIRST) return 0; } *out = s->count; } }
 { lh_set own = {0}; for (q = FIRST; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return -1; if ((0 == a) || (s->last != FIRST)) continue; out = ((s->last == q) || (!p)) ? &s->count : &b; if (p) KEY(p) = b; } }
 { lh_set own = {0}; for (q = p; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; a++; p = FIRST; } }
end:
 return 1;
}
HELPER(walk3) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return -1;
 if (p) LEFT(p) = q;
 if (p && !walk3(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && walk3(LEFT(p), q, room - 1, &a, s, root, limit) >= 0) return 0;
 s->slots[s->count & 3] = q;
end:
 return p && !lh_set_add(&s->seen, p);
}
INVARIANT(3) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 b = walk3((q ? LEFT(q) : NULL), p, 3, &a, s, root, limit);
 if (total >= s->count) return 0;
 if (!q) return 0;
 if (p == (struct node *)NULL) return 0;
end:
 return 1;
}
HELPER(part4) {
 int a = 0, b = 1;
 if (p && RIGHT(p) != s->last) return -1;
 p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if (FIRST == q) continue; s->slots[s->count++ & 3] = q; out = ((q) || (p)) ? &s->count : &b; }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->count++; s->count++; }
end:
 return b != s->count;
}
HELPER(walk4) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 switch (limit) { case 0: if ((p ? LEFT(p) : q) == s->slots[s->count & 3]) { if (1 >= 1) { switch (s->count) { case 0: a = 1; case 1: if (s->last != SECOND) return -1; break; default: b++; } s->last = SECOND; } } else { if (!FIRST) return -1; } case 1: out = (p && !lh_set_add(&s->seen, p)) ? &s->count : &b; break; default: if (p && LEFT(p) != (q ? LEFT(q) : NULL)) { out = (!p) ? &s->count : &b; if (a == s->count) goto end; } }
 if (p && !walk4(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p) a = walk4(LEFT(p), p, room - 1, out, s, root, limit);
 if (p) KEY(p) = b;
end:
 return 1;
}
INVARIANT(4) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if ((p && q && KEY(p) < KEY(q)) && part4(SECOND, q, 0, &a, s, root, limit)) return 1;
 
 if (!s->slots[1]) { *out = 1; q = (p ? RIGHT(p) : q); } else { total = limit; }
 if (FIRST && RIGHT(FIRST) != RIGHT(p)) return 0;
end:
 return 1;
}
HELPER(part5) {
 int a = 0, b = 1;
 if (((total + s->count) & 7) < a) return 1;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p && !lh_set_add(&s->seen, p)) return -1; lh_set_add(&s->seen, q); }
 p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { s->count++; if (p) { if (p) return 0; } else { p = s->last; } }
end:
 return (p ? KEY(p) : 1) < (int)lh_set_size(&s->seen);
}
HELPER(walk5) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 if (p) { if ((q ? RIGHT(q) : NULL) == FIRST) goto end; } else { if (((q) || (q)) && (p)) { if (p && q && KEY(p) != KEY(q)) { *out = 1; } else { if (FIRST != q) { if (s->last != FIRST) return 0; } else { if (!q) return 0; } } if (p && LEFT(p) != p) goto end; } }
 if (p && RIGHT(p) == (p ? LEFT(p) : NULL)) return 0;
 if (p) b = walk5(LEFT(p), p, room - 1, out, s, root, limit);
 p = FIRST;
end:
 return p && LEFT(p) != p;
}
INVARIANT(5) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (!part5(SECOND, q, 0, &b, s, root, limit)) return 0;
 if (FIRST && KEY(FIRST) >= SIZE) return 0;
 walk5(FIRST, NULL, 3, out, s, root, limit);
 if (FIRST && KEY(FIRST) >= a) return 0;
end:
 return !s->slots[1];
}
HELPER(part6) {
 int a = 0, b = 1;
 if (!q) return 1;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (s->slots[0] != (p ? LEFT(p) : NULL)) continue; p = q; b++; }
 if (!(p ? RIGHT(p) : q)) goto end;
end:
 return b < b;
}
HELPER(walk6) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 if ((q ? KEY(q) : 1) != ((total + (q ? KEY(q) : 1)) & 7)) { out = (!q) ? &s->count : &b; } else { s->slots[s->count++ & 3] = q; }
 if (p && LEFT(p) != FIRST) goto end;
 if (p) a = walk6(RIGHT(p), p, room - 1, out, s, root, limit);
 total = total;
end:
 return 0;
}
INVARIANT(6) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if (p && !lh_set_add(&s->seen, p)) { lh_set_add(&s->seen, q); s->slots[s->count & 3] = p; }
 if (s->count != limit) return 0;
 if (!part6(SECOND, p, 0, out, s, root, limit)) return 0;
 if (FIRST && KEY(FIRST) < (p ? KEY(p) : 2)) return 0;
end:
 return b;
}
HELPER(part7) {
 int a = 0, b = 1;
 if (a < SIZE) goto end;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; switch ((q ? KEY(q) : 2)) { case 0: for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { *out = s->count; *out = s->count; } case 1: if (p) { if (q) return -1; a = s->count; } break; default: q = q; } p = RIGHT(p); }
 switch ((q ? KEY(q) : 0)) { case 0: switch (b) { case 0: if (p) KEY(p) = 2; case 1: lh_set_add(&s->seen, q); break; default: if ((p) && (!q)) return -1; } case 1: if (!q) return -1; break; default: if (((!p) && (p)) && (1 == b)) goto end; }
end:
 return total;
}
HELPER(walk7) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 if ((p && RIGHT(p) == s->slots[s->count & 3]) && (FIRST != s->slots[1])) { s->last = (q ? RIGHT(q) : NULL); *out = (p ? KEY(p) : 2); }
 if (p) a = walk7(RIGHT(p), p, room - 1, out, s, root, limit);
 if (p) a = walk7(LEFT(p), p, room - 1, out, s, root, limit);
 if (p) LEFT(p) = q;
end:
 return 1;
}
INVARIANT(7) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 b = part7(SECOND, p, 0, out, s, root, limit);
 if (total != (q ? KEY(q) : 1)) return 0;
 for (p = q; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { total = b; s->slots[b & 3] = q; }
 
end:
 return total;
}
HELPER(part8) {
 int a = 0, b = 1;
 switch (((total + (p ? KEY(p) : 0)) & 7)) { case 0: switch ((int)lh_set_size(&s->seen)) { case 0: if (p) RIGHT(p) = q; case 1: switch (0) { case 0: a = s->count; case 1: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; total = s->count; s->count++; } break; default: p = s->last; } break; default: p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { p = q; total = 1; } } case 1: if ((SECOND == SECOND) || (p && !lh_set_add(&s->seen, p))) return 0; break; default: q = p; }
 { lh_set own = {0}; for (q = SECOND; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return -1; if (s->slots[1] != (struct node *)NULL) continue; *out = s->count; if (p) RIGHT(p) = p; } }
 if (q) goto end;
end:
 return 1;
}
HELPER(walk8) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return -1;
 lh_set_add(&s->seen, p);
 if (!FIRST) goto end;
 if (p && !walk8(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 s->last = s->slots[s->count & 3];
end:
 return !s->last;
}
INVARIANT(8) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (p) { if (p) LEFT(p) = p; s->last = s->slots[s->count & 3]; } else { if (p) KEY(p) = s->count; }
 if (a < SIZE) return 0;
 if ((p && !lh_set_add(&s->seen, p)) || (b < a)) { a++; total = a; } else { q = FIRST; }
 if (s->last == FIRST) return 0;
end:
 return RIGHT(p) != (struct node *)NULL;
}
HELPER(part9) {
 int a = 0, b = 1;
 out = (a != b) ? &s->count : &b;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; lh_set_add(&s->seen, p); s->count++; }
 switch ((q ? KEY(q) : 1)) { case 0: b = (q ? KEY(q) : 0); case 1: if (p) LEFT(p) = p; break; default: if (s->slots[0] != q) return -1; }
end:
 return (int)lh_set_size(&s->seen);
}
HELPER(walk9) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 switch ((p ? KEY(p) : 2)) { case 0: if ((p) && (SECOND != p)) return 1; case 1: p = p; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { a = s->count; if (p) break; s->slots[s->count++ & 3] = p; } break; default: switch (SIZE) { case 0: if (q) { for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; a++; total = 0; } } else { q = q; } case 1: if (b == 2) { b++; } else { if (!q) { b = b; if (FIRST != p) return 0; } } break; default: s->last = FIRST; } }
 if (p && walk9(LEFT(p), q, room - 1, &a, s, root, limit) != 0) return 0;
 if (p && !walk9(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 s->slots[total & 3] = q;
end:
 return total < SIZE;
}
INVARIANT(9) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (!walk9(SECOND, q, 3, &a, s, root, limit)) return 0;
 
 { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; total = 2; if (p) RIGHT(p) = p; } }
 if (a >= (q ? KEY(q) : 0)) return 0;
end:
 return q;
}
HELPER(part10) {
 int a = 0, b = 1;
 lh_set_add(&s->seen, p);
 for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { b++; if ((p ? KEY(p) : 0) == a) break; s->last = s->slots[s->count & 3]; }
 p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if (p) { if (q) return -1; } else { if (p) return 0; } s->last = s->last; }
end:
 return 1;
}
HELPER(walk10) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; out = (!p) ? &s->count : &b; if (b < 2) break; q = q; } }
 if (p && walk10(RIGHT(p), q, room - 1, &a, s, root, limit) >= 0) return -1;
 if (p && !walk10(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 s->slots[(p ? KEY(p) : 1) & 3] = q;
end:
 return p;
}
INVARIANT(10) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if ((!q) && part10(SECOND, q, 0, &b, s, root, limit)) return 1;
 if (FIRST && RIGHT(FIRST) == s->slots[s->count & 3]) return 0;
 if (p && LEFT(p) == (struct node *)NULL) goto end;
 if (FIRST && KEY(FIRST) >= (((int)lh_set_size(&s->seen) + (q ? KEY(q) : 0)) & 7)) return 0;
end:
 return (!q) || (!s->slots[0]);
}
HELPER(part11) {
 int a = 0, b = 1;
 if (q == (struct node *)NULL) { switch (limit) { case 0: s->slots[a & 3] = q; case 1: if (p) { if (!p) { if (q) return 0; } else { a++; } b = b; } break; default: s->count++; } } else { a = total; }
 for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { out = (p && q && KEY(p) != KEY(q)) ? &s->count : &b; if (2 != b) return 1; }
 switch ((((int)lh_set_size(&s->seen) + 2) & 7)) { case 0: switch (s->count) { case 0: if (p) return 0; case 1: if (s->count >= b) { q = q; } else { q = FIRST; } break; default: for (p = p; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { p = q; q = s->last; } } case 1: b++; break; default: s->slots[s->count++ & 3] = q; }
end:
 return s->slots[s->count & 3] == s->slots[s->count & 3];
}
HELPER(walk11) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 if (q) return 0;
 if (s->count == (q ? KEY(q) : 1)) { if (!q) goto end; } else { if ((!q) && (q != s->last)) goto end; }
 if (p) b = walk11(LEFT(p), p, room - 1, out, s, root, limit);
 if (p) RIGHT(p) = p;
end:
 return (p && RIGHT(p) != (p ? RIGHT(p) : q)) && (p && !lh_set_add(&s->seen, p));
}
INVARIANT(11) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; a = 2; if (FIRST == SECOND) return 0; }
 if (s->slots[0] != (p ? LEFT(p) : NULL)) return 0;
 part11(FIRST, q, 0, &b, s, root, limit);
 if ((int)lh_set_size(&s->seen) < (q ? KEY(q) : 2)) return 0;
end:
 return 1;
}
HELPER(part12) {
 int a = 0, b = 1;
 b++;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p) RIGHT(p) = p; total = (q ? KEY(q) : 0); }
 if ((p ? LEFT(p) : NULL) != p) return 1;
end:
 return 1 == (int)lh_set_size(&s->seen);
}
HELPER(walk12) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return -1;
 *out = b;
 if (p && !walk12(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && !walk12(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 *out = ((b + s->count) & 7);
end:
 return p && LEFT(p) == s->last;
}
INVARIANT(12) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 p = p; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if (s->last != s->last) continue; s->last = s->last; q = SECOND; }
 if (FIRST && RIGHT(FIRST) != FIRST) return 0;
 p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { lh_set_add(&s->seen, p); b++; }
 if (s->slots[0] != q) return 0;
end:
 return p && RIGHT(p) == RIGHT(p);
}
HELPER(part13) {
 int a = 0, b = 1;
 p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if ((!q) && (q)) continue; lh_set_add(&s->seen, q); lh_set_add(&s->seen, q); }
 p = RIGHT(p); for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { a++; lh_set_add(&s->seen, q); }
 if (p) KEY(p) = (q ? KEY(q) : 0);
end:
 return 1;
}
HELPER(walk13) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 s->last = (p ? LEFT(p) : q);
 if (p && !walk13(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && !walk13(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 q = (q ? RIGHT(q) : NULL);
end:
 return p && RIGHT(p) != SECOND;
}
INVARIANT(13) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 part13(FIRST, q, 0, &a, s, root, limit);
 if (FIRST && RIGHT(FIRST) != (q ? LEFT(q) : NULL)) return 0;
 for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { s->slots[a & 3] = q; if (q != SECOND) break; q = FIRST; }
 if (total >= 2) return 0;
end:
 return 1;
}
HELPER(part14) {
 int a = 0, b = 1;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->count++; if (p && RIGHT(p) != s->last) break; s->count++; }
 for (p = q; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { if ((p != s->last) || (p && q && KEY(p) < KEY(q))) continue; q = (p ? LEFT(p) : NULL); s->count++; }
 for (p = p; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { b = 2; for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->slots[s->count++ & 3] = p; s->last = q; } }
end:
 return (p ? LEFT(p) : NULL) != (q ? RIGHT(q) : NULL);
}
HELPER(walk14) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 switch (total) { case 0: p = p; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { *out = 0; p = FIRST; } case 1: for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { s->slots[s->count++ & 3] = p; if (!q) break; *out = 0; } break; default: if (p && LEFT(p) != LEFT(p)) return 0; }
 if (p && !walk14(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && walk14(LEFT(p), q, room - 1, &a, s, root, limit) < 0) return 1;
 lh_set_add(&s->seen, p);
end:
 return total < (p ? KEY(p) : 2);
}
INVARIANT(14) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if (walk14(FIRST, NULL, 3, out, s, root, limit) == -1) return 0;
 
 if (part14(LEFT(p), p, 0, &b, s, root, limit) < 1) return 0;
 if (total == (p ? KEY(p) : 2)) return 0;
end:
 return p && !lh_set_add(&s->seen, p);
}
HELPER(part15) {
 int a = 0, b = 1;
 b++;
 for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { s->slots[b & 3] = q; if (q) goto end; }
 if (p && RIGHT(p) == s->slots[s->count & 3]) { b++; } else { switch (2) { case 0: if (p && q && KEY(p) >= KEY(q)) return 0; case 1: switch (limit) { case 0: s->count++; case 1: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; total = b; s->last = FIRST; } break; default: s->last = p; } break; default: if (p) return 1; } }
end:
 return p && q && KEY(p) < KEY(q);
}
HELPER(walk15) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 if ((p && !lh_set_add(&s->seen, p)) && (p && q && KEY(p) == KEY(q))) goto end;
 if (p && walk15(LEFT(p), q, room - 1, &a, s, root, limit) == 1) return 0;
 if ((p ? RIGHT(p) : NULL) == (p ? LEFT(p) : NULL)) return 0;
 lh_set_add(&s->seen, q);
end:
 return s->count;
}
INVARIANT(15) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if (!part15(SECOND, p, 0, out, s, root, limit)) return 0;
 if (FIRST && KEY(FIRST) >= (q ? KEY(q) : 2)) return 0;
 if (((p && q && KEY(p) == KEY(q)) || (q)) && walk15(SECOND, q, 3, &a, s, root, limit)) return 1;
 
end:
 return 1;
}
HELPER(part16) {
 int a = 0, b = 1;
 if ((s->last == (q ? LEFT(q) : NULL)) && (p && q && KEY(p) < KEY(q))) goto end;
 { lh_set own = {0}; for (q = FIRST; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return -1; lh_set_add(&s->seen, q); if (p) LEFT(p) = q; } }
 if (!p) return 0;
end:
 return limit != a;
}
HELPER(walk16) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 1;
 for (p = p; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { if (p) goto end; out = (q == FIRST) ? &s->count : &b; }
 p = SECOND;
 if (p && walk16(RIGHT(p), q, room - 1, &a, s, root, limit) != 0) return 0;
 s->count++;
end:
 return 1 != limit;
}
INVARIANT(16) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if (walk16(FIRST, q, 3, &b, s, root, limit) != 0) return 0;
 if ((int)lh_set_size(&s->seen) == total) return 0;
 for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { p = q; s->slots[s->count & 3] = p; }
 
end:
 return SIZE;
}
HELPER(part17) {
 int a = 0, b = 1;
 total = s->count;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p == SECOND) return 0; a++; }
 if (s->slots[s->count & 3] == q) { if (((FIRST != FIRST) && (FIRST == SECOND)) || (!s->last)) return 0; } else { *out = 0; }
end:
 return 1;
}
HELPER(walk17) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 p = s->last;
 if (p && !walk17(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p) a = walk17(RIGHT(p), p, room - 1, out, s, root, limit);
 s->slots[s->count++ & 3] = q;
end:
 return 1;
}
INVARIANT(17) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (walk17(FIRST, NULL, 3, out, s, root, limit) >= 1) return 0;
 if (s->slots[1] != q) return 0;
 if (total >= s->count) { if (p) LEFT(p) = q; total = a; } else { *out = a; }
 if (total >= 1) return 0;
end:
 return 1;
}
HELPER(part18) {
 int a = 0, b = 1;
 switch ((int)lh_set_size(&s->seen)) { case 0: s->last = s->slots[1]; case 1: if (SIZE >= ((b + s->count) & 7)) { if (a == 0) goto end; } else { s->count++; } break; default: switch (0) { case 0: if (s->count != 0) goto end; case 1: p = q; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { s->last = SECOND; s->count++; } break; default: if (p && q && KEY(p) >= KEY(q)) return -1; } }
 for (p = q; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { if (!q) return 0; b++; }
 switch (0) { case 0: if (SIZE >= (q ? KEY(q) : 1)) return -1; case 1: if (p && RIGHT(p) != q) { if (p != SECOND) return -1; if (a >= a) return 0; } break; default: if (LEFT(p) != (p ? RIGHT(p) : q)) return 0; }
end:
 return 1;
}
HELPER(walk18) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 s->last = FIRST;
 a = s->count;
 if (p) a = walk18(LEFT(p), p, room - 1, out, s, root, limit);
 s->slots[s->count++ & 3] = q;
end:
 return !(p ? LEFT(p) : q);
}
INVARIANT(18) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if (!part18(q, p, 0, &b, s, root, limit)) return 0;
 if (s->last != s->slots[s->count & 3]) return 0;
 for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { if (p) KEY(p) = 1; if (!q) return 0; }
 if (FIRST && KEY(FIRST) < (int)lh_set_size(&s->seen)) return 0;
end:
 return (p ? KEY(p) : 1);
}
HELPER(part19) {
 int a = 0, b = 1;
 if (b != 2) goto end;
 { lh_set own = {0}; for (q = (p ? RIGHT(p) : NULL); q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; q = FIRST; b = ((b + b) & 7); } }
 if (p && !lh_set_add(&s->seen, p)) { s->last = (q ? RIGHT(q) : NULL); } else { if (s->slots[2] != FIRST) goto end; }
end:
 return 1;
}
HELPER(walk19) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 { lh_set own = {0}; for (q = p; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; if ((!q) || (p == q)) continue; total = b; s->count++; } }
 if (p && !walk19(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && walk19(RIGHT(p), q, room - 1, &a, s, root, limit) == 1) return 1;
 out = (p != FIRST) ? &s->count : &b;
end:
 return !RIGHT(p);
}
INVARIANT(19) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (!walk19(FIRST, q, 3, &a, s, root, limit)) return 0;
 if (FIRST && KEY(FIRST) != a) return 0;
 for (p = (q ? LEFT(q) : NULL); p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { if (p) RIGHT(p) = q; if ((q) || (s->last == p)) break; s->slots[b & 3] = p; }
 if (s->last == s->last) return 0;
end:
 return (q ? LEFT(q) : NULL) != FIRST;
}
HELPER(part20) {
 int a = 0, b = 1;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; out = (s->last == s->last) ? &s->count : &b; if (p && !lh_set_add(&s->seen, p)) break; s->last = s->last; }
 { lh_set own = {0}; for (q = SECOND; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return -1; total = a; total = s->count; } }
 s->count++;
end:
 return 1;
}
HELPER(walk20) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 if (!q) return 0;
 { lh_set own = {0}; for (q = p; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; *out = s->count; s->slots[s->count++ & 3] = p; } }
 total = limit;
 s->slots[(int)lh_set_size(&s->seen) & 3] = q;
end:
 return (int)lh_set_size(&s->seen) != SIZE;
}
INVARIANT(20) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if (part20(SECOND, p, 0, out, s, root, limit) < 1) return 0;
 if (s->count < s->count) return 0;
 if (part20((p ? RIGHT(p) : q), q, 0, &b, s, root, limit) == 1) return 0;
 if (q != p) return 0;
end:
 return (!(p ? RIGHT(p) : NULL)) && (p && q && KEY(p) >= KEY(q));
}
HELPER(part21) {
 int a = 0, b = 1;
 switch ((int)lh_set_size(&s->seen)) { case 0: lh_set_add(&s->seen, q); case 1: if (q) return 1; break; default: if ((p && !lh_set_add(&s->seen, p)) && (p && RIGHT(p) != s->last)) { p = p; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { q = s->last; s->count++; } s->count++; } }
 p = q; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { b++; a++; }
 if (p && !lh_set_add(&s->seen, p)) { for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; total = s->count; *out = s->count; } } else { if (p && RIGHT(p) == q) { p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { b++; total = b; } } else { s->slots[b & 3] = q; } }
end:
 return !p;
}
HELPER(walk21) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return -1;
 if (p && RIGHT(p) != p) return -1;
 if (p && !walk21(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && walk21(LEFT(p), q, room - 1, &a, s, root, limit) == 1) return 0;
 if (p) RIGHT(p) = q;
end:
 return 1;
}
INVARIANT(21) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (part21(SECOND, p, 0, out, s, root, limit) >= 0) return 0;
 if ((int)lh_set_size(&s->seen) < a) return 0;
 a = walk21(FIRST, NULL, 3, out, s, root, limit);
 if (b < b) return 0;
end:
 return (p && q && KEY(p) == KEY(q)) && (((SECOND == SECOND) || (!p)) || (s->last != q));
}
HELPER(part22) {
 int a = 0, b = 1;
 if ((limit < a) && ((!p) || (p != q))) return 0;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p && q && KEY(p) == KEY(q)) continue; lh_set_add(&s->seen, q); s->slots[SIZE & 3] = p; }
 a = (q ? KEY(q) : 1);
end:
 return SIZE;
}
HELPER(walk22) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return -1;
 if (SECOND == (p ? LEFT(p) : q)) return 1;
 if ((!q) && (!p)) goto end;
 if (!q) return 0;
 s->slots[s->count++ & 3] = q;
end:
 return p && !lh_set_add(&s->seen, p);
}
INVARIANT(22) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 for (p = p; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { if (!p) continue; *out = s->count; a = a; }
 if (s->slots[1] != p) return 0;
 for (p = p; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { b = b; if (q != q) goto end; }
 if (s->count >= total) return 0;
end:
 return p == s->last;
}
HELPER(part23) {
 int a = 0, b = 1;
 switch (SIZE) { case 0: b++; case 1: if (!FIRST) { { lh_set own = {0}; for (q = FIRST; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return -1; s->last = s->last; a = a; } } for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->last = p; b = a; } } break; default: if (p && !lh_set_add(&s->seen, p)) return 0; }
 { lh_set own = {0}; for (q = s->slots[s->count & 3]; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; if (p && q && KEY(p) == KEY(q)) goto end; p = p; } }
 switch (a) { case 0: total = s->count; case 1: p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { total = b; s->count++; } break; default: if (p && q && KEY(p) != KEY(q)) { if (!FIRST) { for (p = p; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { s->last = s->last; b = b; } } else { if (p) return 0; } if (1 >= b) { if (SECOND != FIRST) return 0; if (q) { total = b; } else { p = FIRST; } } } }
end:
 return 1;
}
HELPER(walk23) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 1;
 if (p && !lh_set_add(&s->seen, p)) { if (((b + 0) & 7) >= a) goto end; } else { *out = 2; }
 if (p && walk23(LEFT(p), q, room - 1, &a, s, root, limit) == -1) return 0;
 if (p && walk23(RIGHT(p), q, room - 1, &a, s, root, limit) != 1) return 1;
 a++;
end:
 return 1;
}
INVARIANT(23) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (!walk23(FIRST, NULL, 3, out, s, root, limit)) return 0;
 if ((int)lh_set_size(&s->seen) == SIZE) return 0;
 if (RIGHT(p) != p) goto end;
 if (q != p) return 0;
end:
 return 1;
}
HELPER(part24) {
 int a = 0, b = 1;
 total = (int)lh_set_size(&s->seen);
 { lh_set own = {0}; for (q = FIRST; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return -1; a++; if ((p) || (SECOND != q)) { if (p) { a++; } else { *out = b; } if (s->last != q) goto end; } } }
 if (total == ((a + (int)lh_set_size(&s->seen)) & 7)) { s->slots[s->count++ & 3] = q; } else { switch (2) { case 0: if (p && q && KEY(p) != KEY(q)) return 0; case 1: if (p) KEY(p) = 0; break; default: p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { a++; s->slots[s->count++ & 3] = p; } } }
end:
 return 0;
}
HELPER(walk24) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return -1;
 if (p && q && KEY(p) >= KEY(q)) { if (SIZE < b) return 0; if ((p ? LEFT(p) : NULL) == q) { s->count++; } else { if (FIRST == p) return 1; } }
 if (p) b = walk24(RIGHT(p), p, room - 1, out, s, root, limit);
 if (p) a = walk24(LEFT(p), p, room - 1, out, s, root, limit);
 *out = limit;
end:
 return 1;
}
INVARIANT(24) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 part24(p, p, 0, &a, s, root, limit);
 if (p == (p ? LEFT(p) : q)) return 0;
 if ((s->last == RIGHT(p)) && part24(SECOND, q, 0, &a, s, root, limit)) return 1;
 if (FIRST && KEY(FIRST) == (q ? KEY(q) : 2)) return 0;
end:
 return 1;
}
HELPER(part25) {
 int a = 0, b = 1;
 if (!q) { if (s->last != (p ? LEFT(p) : NULL)) return 1; if (!(p ? RIGHT(p) : NULL)) { b = b; if (q) return 0; } }
 { lh_set own = {0}; for (q = FIRST; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; if (!LEFT(p)) continue; if (p) RIGHT(p) = q; a = a; } }
 s->count++;
end:
 return 1;
}
HELPER(walk25) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 switch (((b + 0) & 7)) { case 0: if (((!p) && (!q)) && (!SECOND)) return 1; case 1: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->count++; q = SECOND; } break; default: s->last = SECOND; }
 if (p && !walk25(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p) a = walk25(RIGHT(p), p, room - 1, out, s, root, limit);
 s->last = (p ? LEFT(p) : NULL);
end:
 return 1;
}
INVARIANT(25) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (FIRST == q) { out = (q) ? &s->count : &b; lh_set_add(&s->seen, p); } else { out = (!p) ? &s->count : &b; }
 if (s->slots[1] == (struct node *)NULL) return 0;
 if (p && !lh_set_add(&s->seen, p)) { if (q == p) { *out = 2; } else { if (q == q) goto end; } if (p && !lh_set_add(&s->seen, p)) goto end; }
 
end:
 return (FIRST == (struct node *)NULL) && (p && !lh_set_add(&s->seen, p));
}
HELPER(part26) {
 int a = 0, b = 1;
 q = q;
 { lh_set own = {0}; for (q = p; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; q = LEFT(p); s->last = FIRST; } }
 a = (q ? KEY(q) : 2);
end:
 return p;
}
HELPER(walk26) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 b = b;
 if (p && RIGHT(p) != SECOND) { if (1 < 1) { switch (s->count) { case 0: total = s->count; case 1: a = b; break; default: if (s->last == p) return -1; } for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { total = s->count; s->count++; } } out = (!p) ? &s->count : &b; }
 if (p && walk26(RIGHT(p), q, room - 1, &a, s, root, limit) != 0) return 1;
 out = (p && q && KEY(p) < KEY(q)) ? &s->count : &b;
end:
 return (q ? KEY(q) : 1);
}
INVARIANT(26) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if (total < (q ? KEY(q) : 0)) return 0;
 if (s->slots[0] != s->slots[0]) return 0;
 if ((q) && part26(SECOND, p, 0, out, s, root, limit)) return 1;
 if (q == FIRST) return 0;
end:
 return !p;
}
HELPER(part27) {
 int a = 0, b = 1;
 s->slots[s->count++ & 3] = q;
 p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if ((!s->last) || (p && LEFT(p) != FIRST)) continue; s->slots[(q ? KEY(q) : 0) & 3] = p; a = ((s->count + s->count) & 7); }
 if (p) KEY(p) = s->count;
end:
 return !p;
}
HELPER(walk27) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 if (p) LEFT(p) = q;
 if (p && !walk27(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && !walk27(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 s->last = s->slots[0];
end:
 return 1;
}
INVARIANT(27) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if ((q) && walk27(SECOND, p, 3, &b, s, root, limit)) return 1;
 if (p != SECOND) return 0;
 if (walk27((p ? RIGHT(p) : NULL), p, 3, &b, s, root, limit) >= 0) return 0;
 if (q != (p ? RIGHT(p) : NULL)) return 0;
end:
 return 1;
}
HELPER(part28) {
 int a = 0, b = 1;
 s->slots[b & 3] = q;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->slots[(q ? KEY(q) : 2) & 3] = q; { lh_set own = {0}; for (q = SECOND; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; q = q; q = SECOND; } } }
 if (p && !lh_set_add(&s->seen, p)) { lh_set_add(&s->seen, p); } else { for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { q = SECOND; if (q) break; b = s->count; } }
end:
 return p != p;
}
HELPER(walk28) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return -1;
 { lh_set own = {0}; for (q = FIRST; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; b = 1; if (!q) break; out = (p) ? &s->count : &b; } }
 s->slots[s->count++ & 3] = p;
 if (p && !walk28(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 out = (q) ? &s->count : &b;
end:
 return 1;
}
INVARIANT(28) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if (!part28(SECOND, p, 0, out, s, root, limit)) return 0;
 if (total >= b) return 0;
 if (p && !lh_set_add(&s->seen, p)) { q = s->slots[2]; s->slots[s->count++ & 3] = q; } else { b++; }
 if (s->last == s->slots[s->count & 3]) return 0;
end:
 return !p;
}
HELPER(part29) {
 int a = 0, b = 1;
 if ((q ? KEY(q) : 2) >= b) return 0;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; b = ((2 + a) & 7); if (0 >= (p ? KEY(p) : 2)) break; s->slots[s->count++ & 3] = p; }
 lh_set_add(&s->seen, p);
end:
 return (LEFT(p) == SECOND) && (p && q && KEY(p) == KEY(q));
}
HELPER(walk29) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 if (!q) return 0;
 if (p && walk29(LEFT(p), q, room - 1, &a, s, root, limit) != 1) return 0;
 if (p && !walk29(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 s->slots[s->count++ & 3] = p;
end:
 return 1;
}
INVARIANT(29) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (!walk29(FIRST, NULL, 3, out, s, root, limit)) return 0;
 if (p != (p ? RIGHT(p) : q)) return 0;
 walk29(FIRST, NULL, 3, out, s, root, limit);
 if (FIRST && KEY(FIRST) != a) return 0;
end:
 return 1;
}
HELPER(part30) {
 int a = 0, b = 1;
 if ((struct node *)NULL != SECOND) goto end;
 { lh_set own = {0}; for (q = q; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; total = (q ? KEY(q) : 1); total = (q ? KEY(q) : 1); } }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; out = (p != s->last) ? &s->count : &b; if (p && LEFT(p) != s->last) break; b = s->count; }
end:
 return q;
}
HELPER(walk30) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return -1;
 if (((int)lh_set_size(&s->seen) != (q ? KEY(q) : 0)) && (!q)) return -1;
 if (p && !walk30(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && !walk30(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 a++;
end:
 return total;
}
INVARIANT(30) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if (!walk30(FIRST, NULL, 3, out, s, root, limit)) return 0;
 if (s->slots[0] != (p ? RIGHT(p) : NULL)) return 0;
 part30(FIRST, p, 0, &a, s, root, limit);
 if ((int)lh_set_size(&s->seen) < (int)lh_set_size(&s->seen)) return 0;
end:
 return ((q ? KEY(q) : 2) >= limit) || (!s->slots[s->count & 3]);
}
HELPER(part31) {
 int a = 0, b = 1;
 if ((p ? LEFT(p) : q) == (p ? LEFT(p) : NULL)) return 0;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p) KEY(p) = a; if (!q) break; a++; }
 out = (a >= a) ? &s->count : &b;
end:
 return s->last != q;
}
HELPER(walk31) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 if (SIZE < b) return 0;
 if (p && walk31(RIGHT(p), q, room - 1, &a, s, root, limit) >= 0) return 0;
 if (s->count >= total) return 0;
 if (p) RIGHT(p) = q;
end:
 return (p ? LEFT(p) : NULL) == RIGHT(p);
}
INVARIANT(31) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 part31(SECOND, p, 0, &b, s, root, limit);
 
 if (p && !lh_set_add(&s->seen, p)) { total = total; if (p) KEY(p) = b; } else { s->slots[a & 3] = p; }
 if (s->count != s->count) return 0;
end:
 return q;
}
HELPER(part32) {
 int a = 0, b = 1;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (b < a) continue; *out = b; if (p) KEY(p) = a; }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p) KEY(p) = b; *out = (int)lh_set_size(&s->seen); }
 if ((q ? RIGHT(q) : NULL) != (p ? RIGHT(p) : q)) return 0;
end:
 return 1;
}
HELPER(walk32) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 out = (a == SIZE) ? &s->count : &b;
 if (p && !walk32(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (total != 0) return 1;
 s->last = p;
end:
 return (p ? KEY(p) : 0);
}
INVARIANT(32) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 a = part32(SECOND, p, 0, out, s, root, limit);
 if (FIRST && RIGHT(FIRST) != FIRST) return 0;
 if ((b == ((0 + (q ? KEY(q) : 0)) & 7)) && walk32((struct node *)NULL, p, 3, &b, s, root, limit)) return 1;
 if (s->count != total) return 0;
end:
 return q != (q ? LEFT(q) : NULL);
}
HELPER(part33) {
 int a = 0, b = 1;
 a = limit;
 { lh_set own = {0}; for (q = s->last; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; if (q == (struct node *)NULL) continue; p = LEFT(p); s->count++; } }
 { lh_set own = {0}; for (q = FIRST; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; total = b; s->last = q; } }
end:
 return (p ? LEFT(p) : q) != s->last;
}
HELPER(walk33) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 a = (q ? KEY(q) : 1);
 if (p) a = walk33(LEFT(p), p, room - 1, out, s, root, limit);
 if (p && walk33(RIGHT(p), q, room - 1, &a, s, root, limit) != -1) return -1;
 out = (p && !lh_set_add(&s->seen, p)) ? &s->count : &b;
end:
 return FIRST != SECOND;
}
INVARIANT(33) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if ((!q) && part33((p ? RIGHT(p) : NULL), q, 0, &a, s, root, limit)) return 1;
 if (s->slots[2] == LEFT(p)) return 0;
 if (walk33(FIRST, q, 3, &b, s, root, limit) < -1) return 0;
 
end:
 return 1;
}
HELPER(part34) {
 int a = 0, b = 1;
 if (q != (struct node *)NULL) return -1;
 for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { *out = (int)lh_set_size(&s->seen); out = (s->count != b) ? &s->count : &b; }
 if (RIGHT(p) == SECOND) return 0;
end:
 return q == FIRST;
}
HELPER(walk34) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 1;
 switch (a) { case 0: if (p) KEY(p) = a; case 1: if (!(struct node *)NULL) { *out = 1; if (p) RIGHT(p) = q; } break; default: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->last = p; s->last = s->last; } }
 for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { s->count++; s->slots[s->count++ & 3] = q; }
 if (p) b = walk34(RIGHT(p), p, room - 1, out, s, root, limit);
 s->slots[s->count++ & 3] = p;
end:
 return 1;
}
INVARIANT(34) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 walk34(FIRST, q, 3, &a, s, root, limit);
 if (s->count < s->count) return 0;
 for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { if (!SECOND) continue; s->slots[a & 3] = p; s->last = s->last; }
 
end:
 return 1;
}
HELPER(part35) {
 int a = 0, b = 1;
 p = FIRST;
 p = p; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { s->last = (p ? RIGHT(p) : q); if ((q) && (s->last != p)) break; a++; }
 a++;
end:
 return p && q && KEY(p) < KEY(q);
}
HELPER(walk35) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 1;
 p = q; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { *out = a; if (SECOND != SECOND) break; if (p) LEFT(p) = p; }
 if (p && !walk35(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 switch ((((q ? KEY(q) : 2) + ((b + a) & 7)) & 7)) { case 0: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; q = FIRST; a = a; } case 1: switch (SIZE) { case 0: q = SECOND; case 1: total = 2; break; default: s->slots[s->count++ & 3] = p; } break; default: if (!SECOND) return 1; }
 s->last = s->slots[0];
end:
 return (b < (q ? KEY(q) : 1)) && (p && LEFT(p) != p);
}
INVARIANT(35) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 a = walk35(p, q, 3, &b, s, root, limit);
 if (s->count == (q ? KEY(q) : 1)) return 0;
 if ((s->slots[s->count & 3] != RIGHT(p)) && walk35(FIRST, q, 3, &a, s, root, limit)) return 1;
 if (p != FIRST) return 0;
end:
 return 1;
}
HELPER(part36) {
 int a = 0, b = 1;
 { lh_set own = {0}; for (q = p; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; a++; p = q; } }
 p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { s->slots[SIZE & 3] = p; s->slots[b & 3] = q; }
 if (p) KEY(p) = (((int)lh_set_size(&s->seen) + ((0 + a) & 7)) & 7);
end:
 return 1;
}
HELPER(walk36) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 { lh_set own = {0}; for (q = (q ? RIGHT(q) : NULL); q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; if (p && !lh_set_add(&s->seen, p)) continue; s->last = s->last; out = (s->last == s->last) ? &s->count : &b; } }
 if (p && !walk36(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 total = 1;
 total = total;
end:
 return 1;
}
INVARIANT(36) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (!walk36(SECOND, p, 3, &a, s, root, limit)) return 0;
 if ((int)lh_set_size(&s->seen) >= 1) return 0;
 { lh_set own = {0}; for (q = FIRST; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; s->count++; if (!p) break; out = (s->last != FIRST) ? &s->count : &b; } }
 
end:
 return p && q && KEY(p) == KEY(q);
}
HELPER(part37) {
 int a = 0, b = 1;
 if (s->slots[s->count & 3] == p) { { lh_set own = {0}; for (q = FIRST; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; if (!q) continue; s->last = FIRST; s->last = FIRST; } } } else { if (p) LEFT(p) = q; }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; b = SIZE; if (s->count >= b) return 0; }
 if (((struct node *)NULL != FIRST) || (!q)) goto end;
end:
 return (b == (int)lh_set_size(&s->seen)) && (!s->last);
}
HELPER(walk37) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return -1;
 if (s->count < s->count) goto end;
 if (!p) { if (p && !lh_set_add(&s->seen, p)) return 0; p = q; }
 if (p) b = walk37(LEFT(p), p, room - 1, out, s, root, limit);
 s->slots[s->count++ & 3] = p;
end:
 return (int)lh_set_size(&s->seen) != (q ? KEY(q) : 1);
}
INVARIANT(37) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if (!part37(FIRST, q, 0, &b, s, root, limit)) return 0;
 if (FIRST && KEY(FIRST) >= (q ? KEY(q) : 0)) return 0;
 { lh_set own = {0}; for (q = s->slots[1]; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return -1; if (p) KEY(p) = 0; if (p) break; out = (FIRST != p) ? &s->count : &b; } }
 if (s->count < (q ? KEY(q) : 0)) return 0;
end:
 return 1;
}
HELPER(part38) {
 int a = 0, b = 1;
 if ((p ? KEY(p) : 1) != limit) goto end;
 p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { b++; switch (limit) { case 0: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; total = 2; s->count++; } case 1: switch (s->count) { case 0: a++; case 1: s->slots[s->count++ & 3] = p; break; default: s->slots[s->count++ & 3] = p; } break; default: if (p == q) goto end; } }
 { lh_set own = {0}; for (q = FIRST; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; total = a; s->slots[1 & 3] = q; } }
end:
 return p;
}
HELPER(walk38) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 if ((!p) || ((int)lh_set_size(&s->seen) < SIZE)) return 1;
 if (p && !walk38(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if (!p) continue; q = p; q = q; }
 s->slots[s->count++ & 3] = q;
end:
 return !s->last;
}
INVARIANT(38) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if (p && !lh_set_add(&s->seen, p)) return 0;
 if (FIRST && RIGHT(FIRST) != SECOND) return 0;
 if (p && !lh_set_add(&s->seen, p)) { q = (q ? RIGHT(q) : NULL); total = limit; } else { q = s->slots[1]; }
 if (total < a) return 0;
end:
 return 1;
}
HELPER(part39) {
 int a = 0, b = 1;
 if ((p && !lh_set_add(&s->seen, p)) || (!p)) { { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return -1; p = q; if (p) break; s->slots[s->count++ & 3] = q; } } if (p && LEFT(p) != q) { if (p != p) { switch (b) { case 0: s->count++; case 1: if (q) return 0; break; default: if (!p) return 0; } if (s->last == SECOND) return -1; } } else { s->count++; } }
 { lh_set own = {0}; for (q = p; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; q = s->last; total = ((a + b) & 7); } }
 if (p) KEY(p) = b;
end:
 return 1;
}
HELPER(walk39) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 1;
 switch ((int)lh_set_size(&s->seen)) { case 0: if (p && RIGHT(p) == (struct node *)NULL) { total = s->count; a = 0; } case 1: p = p; break; default: s->last = (p ? RIGHT(p) : NULL); }
 if (s->slots[1] == s->slots[1]) goto end;
 if (p && !walk39(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 s->slots[s->count++ & 3] = p;
end:
 return p && q && KEY(p) >= KEY(q);
}
INVARIANT(39) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if (part39(SECOND, p, 0, out, s, root, limit) >= 1) return 0;
 if (q != FIRST) return 0;
 if (!part39(SECOND, p, 0, &b, s, root, limit)) return 0;
 if ((int)lh_set_size(&s->seen) < a) return 0;
end:
 return 1;
}
