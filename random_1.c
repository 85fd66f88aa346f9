#include "heap.h"
struct state { lh_set seen; struct node *last, *slots[4]; int count; };
static int total;
#define HELPER(name) static int name(struct node *p, struct node *q, int room, int *out, struct state *s, struct root *root, int limit)
HELPER(part0) {
 int a = 0, b = 1;
 q = (p ? RIGHT(p) : q);
 p = (struct node *)NULL; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { if (p) KEY(p) = s->count; total = (p ? KEY(p) : 1); }
 if (p != s->slots[0]) goto end;
end:
 return (p && !lh_set_add(&s->seen, p)) || (!(q ? RIGHT(q) : NULL));
}
HELPER(walk0) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 a++;
 if (p && walk0(RIGHT(p), q, room - 1, &a, s, root, limit) < -1) return 0;
 p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { p = FIRST; if (q) break; *out = 2; }
 a = b;
end:
 return total;
}
INVARIANT(0) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (!walk0(q, p, 3, &a, s, root, limit)) return 0;
 if (s->last == RIGHT(p)) return 0;
 if (p && q && KEY(p) < KEY(q)) { total = ((total + b) & 7); s->slots[s->count & 3] = q; } else { lh_set_add(&s->seen, p); }
 if (s->slots[0] == (p ? LEFT(p) : NULL)) return 0;
end:
 return p && q && KEY(p) < KEY(q);
}
HELPER(part1) {
 int a = 0, b = 1;
 for (p = p; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { *out = b; if (p) return -1; }
 p = q; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; total = b; s->slots[s->count++ & 3] = p; } if (p) RIGHT(p) = p; }
 if (s->count == (int)lh_set_size(&s->seen)) goto end;
end:
 return 1;
}
HELPER(walk1) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 s->last = (p ? LEFT(p) : q);
 if (p) b = walk1(RIGHT(p), p, room - 1, out, s, root, limit);
 switch (SIZE) { case 0: total = 1; case 1: if (!q) return -1; break; default: if (q) return 0; }
 *out = (p ? KEY(p) : 1);
end:
 return 1;
}
INVARIANT(1) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 b = part1(FIRST, q, 0, &b, s, root, limit);
 if (FIRST && KEY(FIRST) >= (((q ? KEY(q) : 2) + b) & 7)) return 0;
 walk1(FIRST, NULL, 3, out, s, root, limit);
 if (s->count < ((total + (q ? KEY(q) : 2)) & 7)) return 0;
end:
 return b;
}
HELPER(part2) {
 int a = 0, b = 1;
 p = FIRST;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p && !lh_set_add(&s->seen, p)) return -1; if (p) KEY(p) = ((s->count + a) & 7); }
 if (((q ? LEFT(q) : NULL) == s->last) && (((2 + 2) & 7) >= (q ? KEY(q) : 1))) return 0;
end:
 return 1;
}
HELPER(walk2) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 if (p) LEFT(p) = q;
 if (p && walk2(LEFT(p), q, room - 1, &a, s, root, limit) < 0) return 1;
 if ((int)lh_set_size(&s->seen) == (p ? KEY(p) : 2)) goto end;
 *out = (q ? KEY(q) : 1);
end:
 return 1;
}
INVARIANT(2) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { s->count++; a = b; }
 if (FIRST && KEY(FIRST) == a) return 0;
 if (!part2(SECOND, p, 0, &a, s, root, limit)) return 0;
 if ((int)lh_set_size(&s->seen) < (q ? KEY(q) : 2)) return 0;
end:
 return 1;
}
HELPER(part3) {
 int a = 0, b = 1;
 if (!(p ? RIGHT(p) : q)) goto end;
 { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 1; p = s->last; b++; } }
 switch (((((a + 2) & 7) + (int)lh_set_size(&s->seen)) & 7)) { case 0: if ((p ? RIGHT(p) : NULL) != s->slots[s->count & 3]) { if (!s->last) return -1; } else { a = a; } case 1: s->last = s->slots[1]; break; default: for (p = q; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { s->last = p; s->slots[s->count++ & 3] = p; } }
end:
 return s->count < SIZE;
}
HELPER(walk3) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 if (p) LEFT(p) = p;
 if (p) a = walk3(RIGHT(p), p, room - 1, out, s, root, limit);
 if (p && walk3(RIGHT(p), q, room - 1, &a, s, root, limit) < -1) return 0;
 s->slots[s->count++ & 3] = p;
end:
 return q;
}
INVARIANT(3) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 b = walk3(FIRST, NULL, 3, out, s, root, limit);
 if (s->last != p) return 0;
 { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return -1; b++; if (p) break; lh_set_add(&s->seen, q); } }
 if (s->last != (p ? LEFT(p) : q)) return 0;
end:
 return 1;
}
HELPER(part4) {
 int a = 0, b = 1;
 b = 1;
 for (p = p; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { out = (p && !lh_set_add(&s->seen, p)) ? &s->count : &b; if (!s->last) break; total = limit; }
 if (p && q && KEY(p) < KEY(q)) { switch (a) { case 0: switch (((b + s->count) & 7)) { case 0: switch (a) { case 0: if (p == SECOND) return 0; case 1: s->slots[s->count++ & 3] = p; break; default: total = a; } case 1: p = p; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { *out = s->count; q = p; } break; default: q = SECOND; } case 1: *out = b; break; default: s->count++; } p = q; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if (q) continue; a++; q = s->last; } }
end:
 return 1;
}
HELPER(walk4) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 b = s->count;
 if (p && walk4(LEFT(p), q, room - 1, &a, s, root, limit) != 0) return -1;
 if (p) a = walk4(LEFT(p), p, room - 1, out, s, root, limit);
 s->count++;
end:
 return q == (p ? LEFT(p) : NULL);
}
INVARIANT(4) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 walk4(FIRST, NULL, 3, out, s, root, limit);
 if (FIRST && KEY(FIRST) != b) return 0;
 b = walk4(FIRST, NULL, 3, out, s, root, limit);
 if (total < (int)lh_set_size(&s->seen)) return 0;
end:
 return 1;
}
HELPER(part5) {
 int a = 0, b = 1;
 for (p = q; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { s->last = q; for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { b++; p = q; } }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p) LEFT(p) = p; q = s->slots[s->count & 3]; }
 if (p && q && KEY(p) >= KEY(q)) { if (q) goto end; } else { if ((p && RIGHT(p) != q) && (p && !lh_set_add(&s->seen, p))) return 0; }
end:
 return 1;
}
HELPER(walk5) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 1;
 if (s->slots[1] != s->slots[1]) { for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p) continue; q = p; s->count++; } a++; }
 if (p && !walk5(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && !walk5(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p) KEY(p) = 1;
end:
 return p && LEFT(p) != s->slots[1];
}
INVARIANT(5) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 p = (q ? LEFT(q) : NULL); for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { out = (!p) ? &s->count : &b; p = p; }
 if (FIRST && RIGHT(FIRST) != (q ? LEFT(q) : NULL)) return 0;
 if (!walk5(FIRST, NULL, 3, out, s, root, limit)) return 0;
 if (total == (p ? KEY(p) : 0)) return 0;
end:
 return total;
}
HELPER(part6) {
 int a = 0, b = 1;
 if (p) goto end;
 { lh_set own = {0}; for (q = SECOND; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; q = FIRST; lh_set_add(&s->seen, p); } }
 if (q) { s->count++; } else { if (s->last != FIRST) { if (p && !lh_set_add(&s->seen, p)) return 1; for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { a = 1; b++; } } }
end:
 return total;
}
HELPER(walk6) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 if (SIZE >= b) { s->count++; if (p) KEY(p) = ((b + a) & 7); }
 if (p) b = walk6(LEFT(p), p, room - 1, out, s, root, limit);
 if (p && walk6(RIGHT(p), q, room - 1, &a, s, root, limit) != 1) return -1;
 s->slots[(p ? KEY(p) : 2) & 3] = p;
end:
 return 1;
}
INVARIANT(6) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if (!walk6(FIRST, q, 3, &b, s, root, limit)) return 0;
 if (s->count >= total) return 0;
 if (part6(SECOND, q, 0, &a, s, root, limit) == 0) return 0;
 if (total == (((q ? KEY(q) : 0) + s->count) & 7)) return 0;
end:
 return 1;
}
HELPER(part7) {
 int a = 0, b = 1;
 if ((p) && (p && !lh_set_add(&s->seen, p))) { total = total; } else { out = (p && !lh_set_add(&s->seen, p)) ? &s->count : &b; }
 { lh_set own = {0}; for (q = q; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; s->last = p; if (p) break; lh_set_add(&s->seen, q); } }
 if (!s->slots[s->count & 3]) goto end;
end:
 return limit;
}
HELPER(walk7) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 if (p != LEFT(p)) return 0;
 s->slots[b & 3] = q;
 if (p) b = walk7(RIGHT(p), p, room - 1, out, s, root, limit);
 total = b;
end:
 return 1;
}
INVARIANT(7) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if ((a != total) && walk7(FIRST, NULL, 3, out, s, root, limit)) return 1;
 if (total == b) return 0;
 q = (p ? LEFT(p) : q);
 if (s->slots[0] == (struct node *)NULL) return 0;
end:
 return 1;
}
HELPER(part8) {
 int a = 0, b = 1;
 a = (int)lh_set_size(&s->seen);
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; lh_set_add(&s->seen, p); if (p && RIGHT(p) != q) return 1; }
 p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if (!q) return 0; out = (p == FIRST) ? &s->count : &b; }
end:
 return s->count != (q ? KEY(q) : 0);
}
HELPER(walk8) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return -1;
 if (total == (p ? KEY(p) : 2)) goto end;
 if (p && walk8(RIGHT(p), q, room - 1, &a, s, root, limit) >= 0) return 0;
 if (p && !walk8(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 q = (p ? LEFT(p) : NULL);
end:
 return s->count >= total;
}
INVARIANT(8) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if ((p ? LEFT(p) : NULL) == (q ? RIGHT(q) : NULL)) { b = b; lh_set_add(&s->seen, q); } else { p = (q ? RIGHT(q) : NULL); }
 if (b >= b) return 0;
 if (((q) || (!q)) && walk8(SECOND, q, 3, &b, s, root, limit)) return 1;
 if (a == limit) return 0;
end:
 return 1;
}
HELPER(part9) {
 int a = 0, b = 1;
 total = (q ? KEY(q) : 1);
 p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if (s->count >= 1) continue; out = (s->count != a) ? &s->count : &b; total = total; }
 if (FIRST != (struct node *)NULL) return 0;
end:
 return 1;
}
HELPER(walk9) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 if (!p) { if (SIZE < limit) { s->slots[1 & 3] = p; total = b; } } else { { lh_set own = {0}; for (q = q; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return -1; if (SECOND == FIRST) return -1; *out = b; } } }
 if (p) a = walk9(RIGHT(p), p, room - 1, out, s, root, limit);
 switch (total) { case 0: switch (SIZE) { case 0: if (FIRST != q) return 0; case 1: p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { s->slots[s->count++ & 3] = q; s->last = SECOND; } break; default: s->count++; } case 1: b = 2; break; default: if (!q) { p = p; q = s->last; } }
 if (p) KEY(p) = a;
end:
 return p;
}
INVARIANT(9) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 walk9(p, p, 3, &a, s, root, limit);
 if ((int)lh_set_size(&s->seen) >= limit) return 0;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; total = s->count; switch (a) { case 0: if (!q) return 0; case 1: s->last = s->last; break; default: s->last = SECOND; } }
 if (b == (p ? KEY(p) : 1)) return 0;
end:
 return 1;
}
HELPER(part10) {
 int a = 0, b = 1;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p == q) { s->last = q; } else { q = s->last; } s->slots[s->count++ & 3] = q; }
 { lh_set own = {0}; for (q = p; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; s->slots[s->count & 3] = q; if (p && q && KEY(p) == KEY(q)) break; out = ((p) && (p)) ? &s->count : &b; } }
 if (p) { if ((p ? LEFT(p) : q) != SECOND) { if (SECOND == FIRST) return 0; } else { switch (SIZE) { case 0: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; q = q; s->count++; } case 1: if (q == q) { if (!p) return 0; } else { if (p) return -1; } break; default: p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { b = 0; *out = s->count; } } } if (s->slots[s->count & 3] == RIGHT(p)) { if (p && q && KEY(p) != KEY(q)) return 0; if (b < s->count) return 1; } }
end:
 return SIZE == SIZE;
}
HELPER(walk10) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return -1;
 lh_set_add(&s->seen, p);
 if (p && !walk10(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && !walk10(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 a++;
end:
 return 1;
}
INVARIANT(10) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 p = (q ? LEFT(q) : NULL); for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if (p) continue; out = (q) ? &s->count : &b; p = p; }
 if ((int)lh_set_size(&s->seen) < a) return 0;
 if (!part10(SECOND, p, 0, out, s, root, limit)) return 0;
 if (s->slots[2] == q) return 0;
end:
 return (p) || (SECOND == s->slots[2]);
}
HELPER(part11) {
 int a = 0, b = 1;
 if (!q) { if (((FIRST != s->last) || (q)) || ((p) || (p))) goto end; switch (a) { case 0: if (p != s->last) { if (p) { if (p != s->last) return -1; q = q; } *out = a; } case 1: if (p && LEFT(p) == s->last) goto end; break; default: s->last = s->last; } }
 for (p = p; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { if (p) KEY(p) = b; s->slots[total & 3] = q; }
 if (p && q && KEY(p) != KEY(q)) { if (((p != FIRST) || (!q)) || (!p)) { if ((!p) || (p == SECOND)) { if (!q) { if (p == FIRST) return -1; *out = 0; } } else { s->last = s->last; } a = 1; } } else { for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->slots[s->count++ & 3] = p; if (q) return 0; } }
end:
 return 1;
}
HELPER(walk11) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 s->slots[((limit + (p ? KEY(p) : 2)) & 7) & 3] = p;
 s->slots[total & 3] = q;
 if (p && !walk11(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p) RIGHT(p) = p;
end:
 return 1;
}
INVARIANT(11) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if ((p && RIGHT(p) != s->slots[s->count & 3]) && walk11(FIRST, q, 3, &a, s, root, limit)) return 1;
 
 if (!walk11(FIRST, NULL, 3, out, s, root, limit)) return 0;
 if ((int)lh_set_size(&s->seen) == (int)lh_set_size(&s->seen)) return 0;
end:
 return 1;
}
HELPER(part12) {
 int a = 0, b = 1;
 if (!s->slots[2]) return 0;
 p = s->slots[s->count & 3]; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { if (s->slots[1] != (struct node *)NULL) continue; *out = SIZE; if (p) KEY(p) = total; }
 s->slots[s->count++ & 3] = q;
end:
 return (q) || (!p);
}
HELPER(walk12) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { if (!p) continue; *out = 0; total = b; }
 if (p && !walk12(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 out = (s->count == s->count) ? &s->count : &b;
 b++;
end:
 return 1;
}
INVARIANT(12) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { if (p) KEY(p) = 0; q = q; }
 if ((int)lh_set_size(&s->seen) < (q ? KEY(q) : 0)) return 0;
 p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { s->count++; out = (p) ? &s->count : &b; }
 if (a == s->count) return 0;
end:
 return 1;
}
HELPER(part13) {
 int a = 0, b = 1;
 total = (p ? KEY(p) : 1);
 for (p = q; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { s->count++; if (limit == SIZE) break; p = (struct node *)NULL; }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (s->last != SECOND) continue; p = p; *out = b; }
end:
 return limit >= a;
}
HELPER(walk13) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->slots[s->count++ & 3] = q; if (p) LEFT(p) = q; }
 if (p) b = walk13(RIGHT(p), p, room - 1, out, s, root, limit);
 if (p && walk13(RIGHT(p), q, room - 1, &a, s, root, limit) >= 1) return 1;
 p = LEFT(p);
end:
 return (q ? KEY(q) : 0);
}
INVARIANT(13) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 out = ((q) && (q)) ? &s->count : &b;
 if (s->slots[2] != SECOND) return 0;
 if (RIGHT(p) == (struct node *)NULL) { if (p) LEFT(p) = p; if (p) KEY(p) = (p ? KEY(p) : 2); } else { s->slots[s->count++ & 3] = p; }
 if ((int)lh_set_size(&s->seen) == limit) return 0;
end:
 return s->slots[s->count & 3] == FIRST;
}
HELPER(part14) {
 int a = 0, b = 1;
 s->slots[(q ? KEY(q) : 1) & 3] = p;
 for (p = q; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { *out = 2; p = p; }
 switch (total) { case 0: if ((p ? RIGHT(p) : NULL) != s->last) return 0; case 1: switch (SIZE) { case 0: b = s->count; case 1: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->last = q; q = FIRST; } break; default: if (p && !lh_set_add(&s->seen, p)) goto end; } break; default: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->slots[s->count++ & 3] = p; if (s->last == q) break; a++; } }
end:
 return (p && q && KEY(p) == KEY(q)) && (!p);
}
HELPER(walk14) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 if (RIGHT(p) != (p ? RIGHT(p) : q)) { if (!q) goto end; } else { if (p && !lh_set_add(&s->seen, p)) { if (p && RIGHT(p) == s->last) goto end; switch (limit) { case 0: if (!q) { *out = 1; } else { if (!q) return 0; } case 1: if (s->last == s->last) { total = 0; if (p != s->last) return 0; } break; default: a++; } } }
 if (p) b = walk14(LEFT(p), p, room - 1, out, s, root, limit);
 if (p) a = walk14(RIGHT(p), p, room - 1, out, s, root, limit);
 total = b;
end:
 return (int)lh_set_size(&s->seen) == (p ? KEY(p) : 1);
}
INVARIANT(14) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if ((!(p ? RIGHT(p) : q)) && part14(q, q, 0, &b, s, root, limit)) return 1;
 if (FIRST && LEFT(FIRST) == RIGHT(p)) return 0;
 if (walk14(FIRST, NULL, 3, out, s, root, limit) >= 0) return 0;
 if (total < ((((SIZE + ((b + a) & 7)) & 7) + a) & 7)) return 0;
end:
 return p;
}
HELPER(part15) {
 int a = 0, b = 1;
 if (q) return 0;
 for (p = q; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { *out = b; p = (p ? RIGHT(p) : NULL); }
 if (b == b) { q = RIGHT(p); switch ((q ? KEY(q) : 2)) { case 0: if (!p) { s->slots[s->count++ & 3] = p; for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { a++; s->slots[s->count++ & 3] = q; } } case 1: s->count++; break; default: if ((!q) || (FIRST != p)) { if (p) { q = FIRST; } else { if (p) return -1; } } else { *out = s->count; } } }
end:
 return (!q) && (p && q && KEY(p) < KEY(q));
}
HELPER(walk15) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 if (p && q && KEY(p) == KEY(q)) goto end;
 if (p && walk15(RIGHT(p), q, room - 1, &a, s, root, limit) != 0) return 1;
 if (p && !walk15(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 s->count++;
end:
 return 1;
}
INVARIANT(15) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (p && LEFT(p) != s->slots[0]) { s->last = (q ? RIGHT(q) : NULL); a = (q ? KEY(q) : 0); } else { *out = (p ? KEY(p) : 1); }
 if (p == LEFT(p)) return 0;
 part15(SECOND, p, 0, out, s, root, limit);
 if (s->last != s->slots[s->count & 3]) return 0;
end:
 return 1;
}
HELPER(part16) {
 int a = 0, b = 1;
 if ((p && !lh_set_add(&s->seen, p)) && ((!q) || (0 < 2))) return 0;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; out = (p && q && KEY(p) == KEY(q)) ? &s->count : &b; if (p) KEY(p) = a; }
 if (1 == (p ? KEY(p) : 1)) return 0;
end:
 return p && !lh_set_add(&s->seen, p);
}
HELPER(walk16) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 if (!p) { total = s->count; q = q; }
 if (SECOND == (p ? RIGHT(p) : q)) goto end;
 if (p) a = walk16(RIGHT(p), p, room - 1, out, s, root, limit);
 total = ((SIZE + a) & 7);
end:
 return 0;
}
INVARIANT(16) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 switch (s->count) { case 0: if ((p) && (p)) { total = s->count; } else { if (q != SECOND) return -1; } case 1: if (2 == a) { if (!p) { b = s->count; if (!q) return 0; } for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->count++; a = 1; } } break; default: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; *out = 1; p = s->last; } }
 if (q == q) return 0;
 if (p && !lh_set_add(&s->seen, p)) { q = (struct node *)NULL; a = 1; } else { p = LEFT(p); }
 if (s->count < total) return 0;
end:
 return p && LEFT(p) == s->last;
}
HELPER(part17) {
 int a = 0, b = 1;
 switch (b) { case 0: p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { total = b; total = b; } case 1: if (LEFT(p) == (q ? RIGHT(q) : NULL)) return 0; break; default: if (SIZE == s->count) return 0; }
 p = FIRST; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { if ((s->count >= s->count) || (p && LEFT(p) == q)) continue; s->slots[(p ? KEY(p) : 1) & 3] = q; p = s->slots[s->count & 3]; }
 if (q) goto end;
end:
 return 1;
}
HELPER(walk17) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { if (p) KEY(p) = s->count; if (!p) break; lh_set_add(&s->seen, q); }
 if (p) a = walk17(LEFT(p), p, room - 1, out, s, root, limit);
 if (p) b = walk17(LEFT(p), p, room - 1, out, s, root, limit);
 out = (limit != a) ? &s->count : &b;
end:
 return p && RIGHT(p) != SECOND;
}
INVARIANT(17) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if (((s->slots[s->count & 3] == p) && ((p && q && KEY(p) == KEY(q)) || (p && q && KEY(p) >= KEY(q)))) && walk17(FIRST, NULL, 3, out, s, root, limit)) return 1;
 if (FIRST && RIGHT(FIRST) == (p ? RIGHT(p) : NULL)) return 0;
 if (!part17(SECOND, p, 0, out, s, root, limit)) return 0;
 if (s->count < (int)lh_set_size(&s->seen)) return 0;
end:
 return 1;
}
HELPER(part18) {
 int a = 0, b = 1;
 if (((!p) || (s->count == s->count)) || (p && q && KEY(p) >= KEY(q))) { if (!p) goto end; if (p) return 0; }
 { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; s->count++; if (a < 0) { p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { s->count++; total = b; } q = s->last; } } }
 b = limit;
end:
 return FIRST != q;
}
HELPER(walk18) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 if (p) KEY(p) = limit;
 if (p && walk18(RIGHT(p), q, room - 1, &a, s, root, limit) >= 1) return 1;
 if (total != b) goto end;
 s->count++;
end:
 return limit;
}
INVARIANT(18) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 part18(s->last, p, 0, &b, s, root, limit);
 if (s->count != (p ? KEY(p) : 1)) return 0;
 { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; if (1 >= b) continue; s->slots[s->count++ & 3] = q; s->slots[a & 3] = q; } }
 if (a >= limit) return 0;
end:
 return total;
}
HELPER(part19) {
 int a = 0, b = 1;
 if (!p) return 1;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; *out = a; if (p) RIGHT(p) = q; }
 if (p && RIGHT(p) != SECOND) return 1;
end:
 return 1;
}
HELPER(walk19) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 a++;
 if (p) b = walk19(RIGHT(p), p, room - 1, out, s, root, limit);
 if (p && !walk19(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 lh_set_add(&s->seen, q);
end:
 return s->count;
}
INVARIANT(19) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if (((q ? KEY(q) : 1) == limit) && walk19(q, q, 3, &a, s, root, limit)) return 1;
 if (s->count < (int)lh_set_size(&s->seen)) return 0;
 { lh_set own = {0}; for (q = p; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 1; if (!q) continue; lh_set_add(&s->seen, p); s->count++; } }
 if ((int)lh_set_size(&s->seen) == (p ? KEY(p) : 2)) return 0;
end:
 return (p == (struct node *)NULL) || ((q ? RIGHT(q) : NULL) != s->last);
}
HELPER(part20) {
 int a = 0, b = 1;
 if (p) goto end;
 { lh_set own = {0}; for (q = q; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 1; q = RIGHT(p); switch (1) { case 0: b++; case 1: p = p; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { q = q; s->count++; } break; default: for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { *out = s->count; s->last = p; } } } }
 if (b >= total) { s->slots[s->count++ & 3] = p; q = s->slots[s->count & 3]; }
end:
 return 1;
}
HELPER(walk20) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 if ((p ? LEFT(p) : q) == (q ? RIGHT(q) : NULL)) goto end;
 if (p && walk20(LEFT(p), q, room - 1, &a, s, root, limit) >= 0) return 0;
 if (p) a = walk20(RIGHT(p), p, room - 1, out, s, root, limit);
 lh_set_add(&s->seen, p);
end:
 return s->count;
}
INVARIANT(20) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; b++; s->count++; } }
 if (p != p) return 0;
 if (!part20(SECOND, p, 0, out, s, root, limit)) return 0;
 if (b >= total) return 0;
end:
 return p && RIGHT(p) == s->last;
}
HELPER(part21) {
 int a = 0, b = 1;
 if (a != a) { for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { a++; *out = 2; } if (p && LEFT(p) != s->slots[0]) return 0; }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p) RIGHT(p) = q; if (p) KEY(p) = s->count; }
 p = q; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { if (!p) { s->slots[s->count++ & 3] = p; total = a; } p = SECOND; }
end:
 return 2;
}
HELPER(walk21) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { s->slots[a & 3] = q; s->last = s->last; }
 out = (q != s->last) ? &s->count : &b;
 if (p && !walk21(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 s->count++;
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
 { lh_set own = {0}; for (q = SECOND; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; s->slots[s->count++ & 3] = p; s->slots[s->count++ & 3] = p; } }
 if (FIRST && KEY(FIRST) == b) return 0;
 p = (p ? RIGHT(p) : q); for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { q = s->last; if (b >= 0) break; s->slots[a & 3] = p; }
 if (s->slots[2] == s->slots[s->count & 3]) return 0;
end:
 return total;
}
HELPER(part22) {
 int a = 0, b = 1;
 s->slots[s->count++ & 3] = q;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; q = FIRST; if (p && q && KEY(p) == KEY(q)) break; p = (struct node *)NULL; }
 if (!q) goto end;
end:
 return !p;
}
HELPER(walk22) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 s->last = q;
 if (p) a = walk22(LEFT(p), p, room - 1, out, s, root, limit);
 if (p) a = walk22(RIGHT(p), p, room - 1, out, s, root, limit);
 s->slots[limit & 3] = q;
end:
 return (p && q && KEY(p) < KEY(q)) || (!p);
}
INVARIANT(22) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 b = walk22(FIRST, NULL, 3, out, s, root, limit);
 if (s->slots[1] != SECOND) return 0;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p) KEY(p) = b; if (!p) break; s->last = FIRST; }
 if (b < limit) return 0;
end:
 return p && q && KEY(p) >= KEY(q);
}
HELPER(part23) {
 int a = 0, b = 1;
 if (((a + a) & 7) >= total) { for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->last = FIRST; if (p) break; q = SECOND; } } else { if (q) { s->slots[s->count++ & 3] = p; } else { if (p && !lh_set_add(&s->seen, p)) { if (q) goto end; for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; q = s->last; b++; } } } }
 { lh_set own = {0}; for (q = FIRST; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 0; p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { q = p; q = q; } if (p) LEFT(p) = q; } }
 if (1 == SIZE) return 0;
end:
 return p && !lh_set_add(&s->seen, p);
}
HELPER(walk23) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 q = (p ? LEFT(p) : q);
 if (p) b = walk23(RIGHT(p), p, room - 1, out, s, root, limit);
 if (!(p ? LEFT(p) : q)) return 0;
 s->slots[SIZE & 3] = p;
end:
 return (q ? KEY(q) : 0);
}
INVARIANT(23) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 walk23(FIRST, NULL, 3, out, s, root, limit);
 if ((int)lh_set_size(&s->seen) < (p ? KEY(p) : 1)) return 0;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->slots[s->count & 3] = q; if ((q == q) && (p)) break; p = SECOND; }
 if (a == (q ? KEY(q) : 2)) return 0;
end:
 return s->count;
}
HELPER(part24) {
 int a = 0, b = 1;
 a = (q ? KEY(q) : 2);
 p = q; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { p = RIGHT(p); if (p && LEFT(p) != SECOND) break; b++; }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->slots[s->count++ & 3] = p; if (q) break; a++; }
end:
 return 1;
}
HELPER(walk24) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; out = (!q) ? &s->count : &b; lh_set_add(&s->seen, p); } }
 if (p && walk24(RIGHT(p), q, room - 1, &a, s, root, limit) != 0) return 0;
 if (p) LEFT(p) = q;
 q = s->last;
end:
 return b;
}
INVARIANT(24) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 a = walk24(FIRST, NULL, 3, out, s, root, limit);
 if (FIRST && KEY(FIRST) < 0) return 0;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (!q) { if (!p) return 0; } else { *out = a; } total = s->count; }
 if (s->last != RIGHT(p)) return 0;
end:
 return (q ? KEY(q) : 2) >= ((s->count + (p ? KEY(p) : 0)) & 7);
}
HELPER(part25) {
 int a = 0, b = 1;
 s->count++;
 p = p; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if (b == s->count) return 1; q = p; }
 { lh_set own = {0}; for (q = SECOND; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 1; s->slots[s->count++ & 3] = p; if (p) return -1; } }
end:
 return (!q) && (!q);
}
HELPER(walk25) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->last = p; s->slots[s->count++ & 3] = p; }
 if (p && !walk25(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p && !walk25(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 lh_set_add(&s->seen, p);
end:
 return !q;
}
INVARIANT(25) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if (((q ? KEY(q) : 2) != SIZE) && part25(SECOND, p, 0, out, s, root, limit)) return 1;
 if (p != SECOND) return 0;
 if ((!q) && walk25(FIRST, NULL, 3, out, s, root, limit)) return 1;
 if (total >= limit) return 0;
end:
 return 1;
}
HELPER(part26) {
 int a = 0, b = 1;
 if (!p) goto end;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p) KEY(p) = b; if (p) break; s->slots[s->count++ & 3] = p; }
 lh_set_add(&s->seen, q);
end:
 return 1;
}
HELPER(walk26) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return -1;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p) continue; if (p) LEFT(p) = q; *out = 1; }
 switch (b) { case 0: { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return -1; a = a; s->count++; } } case 1: if (s->last == SECOND) return 0; break; default: if (p) RIGHT(p) = p; }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->slots[s->count++ & 3] = q; if (!q) break; s->count++; }
 q = s->slots[s->count & 3];
end:
 return 1;
}
INVARIANT(26) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 a = part26(p, p, 0, &a, s, root, limit);
 if (FIRST && LEFT(FIRST) != (struct node *)NULL) return 0;
 if (part26(SECOND, p, 0, out, s, root, limit) < 0) return 0;
 if (total < b) return 0;
end:
 return (q ? KEY(q) : 0);
}
HELPER(part27) {
 int a = 0, b = 1;
 if ((p ? KEY(p) : 1) != (q ? KEY(q) : 0)) goto end;
 for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { s->slots[s->count++ & 3] = p; out = (q) ? &s->count : &b; }
 s->slots[s->count & 3] = p;
end:
 return 1;
}
HELPER(walk27) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return -1;
 if ((s->last == q) && ((p && q && KEY(p) == KEY(q)) && (q))) { p = p; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { if (s->last != s->last) return 0; s->count++; } p = s->last; }
 if (p) b = walk27(RIGHT(p), p, room - 1, out, s, root, limit);
 if (!q) return -1;
 out = ((int)lh_set_size(&s->seen) == 1) ? &s->count : &b;
end:
 return 1;
}
INVARIANT(27) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if (FIRST != s->last) { a++; s->last = (p ? RIGHT(p) : NULL); } else { b++; }
 if (q != (struct node *)NULL) return 0;
 walk27(p, p, 3, &a, s, root, limit);
 if (s->count >= s->count) return 0;
end:
 return 1;
}
HELPER(part28) {
 int a = 0, b = 1;
 s->slots[s->count++ & 3] = q;
 { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; b = s->count; if (q) { if (!p) return 0; } else { if (!q) goto end; } } }
 if (p) KEY(p) = (((q ? KEY(q) : 2) + s->count) & 7);
end:
 return 1;
}
HELPER(walk28) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { if (p) { p = p; } else { p = SECOND; } s->slots[b & 3] = q; }
 if (p && !walk28(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 if (p) b = walk28(LEFT(p), p, room - 1, out, s, root, limit);
 total = a;
end:
 return limit;
}
INVARIANT(28) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (part28(SECOND, q, 0, &a, s, root, limit) != 1) return 0;
 if (s->slots[2] == FIRST) return 0;
 if (!part28(FIRST, q, 0, &a, s, root, limit)) return 0;
 if (q == q) return 0;
end:
 return q == s->last;
}
HELPER(part29) {
 int a = 0, b = 1;
 lh_set_add(&s->seen, q);
 p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { if ((p && !lh_set_add(&s->seen, p)) && ((!q) && (q != q))) continue; total = b; q = (p ? LEFT(p) : q); }
 if (p && !lh_set_add(&s->seen, p)) { a++; } else { *out = limit; }
end:
 return 1;
}
HELPER(walk29) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 if (!p) { switch (s->count) { case 0: if (p && q && KEY(p) < KEY(q)) return 0; case 1: b++; break; default: if (q != FIRST) goto end; } } else { q = (p ? RIGHT(p) : NULL); }
 if (p) a = walk29(RIGHT(p), p, room - 1, out, s, root, limit);
 a++;
 p = FIRST;
end:
 return 1;
}
INVARIANT(29) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; q = p; if (q != p) return 0; }
 if (q != (struct node *)NULL) return 0;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (p && q && KEY(p) >= KEY(q)) continue; s->slots[s->count++ & 3] = q; s->slots[s->count++ & 3] = p; }
 
end:
 return 1;
}
HELPER(part30) {
 int a = 0, b = 1;
 if (p && !lh_set_add(&s->seen, p)) { *out = limit; switch ((p ? KEY(p) : 2)) { case 0: if (p) { if (q != s->last) return 0; p = q; } case 1: if (s->count < a) { if (p) return 0; p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { s->last = SECOND; s->count++; } } break; default: if (p && RIGHT(p) == FIRST) { if (!q) return -1; } else { for (p = SECOND; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { s->count++; s->slots[s->count++ & 3] = q; } } } }
 { lh_set own = {0}; for (q = SECOND; q; q = q ? LEFT(q) : q) { if (!lh_set_add(&own, q)) return 1; q = s->last; if (p && q && KEY(p) < KEY(q)) break; if (p) RIGHT(p) = q; } }
 lh_set_add(&s->seen, p);
end:
 return limit == (int)lh_set_size(&s->seen);
}
HELPER(walk30) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 s->slots[s->count++ & 3] = p;
 if (p && walk30(LEFT(p), q, room - 1, &a, s, root, limit) >= 0) return 1;
 switch ((p ? KEY(p) : 0)) { case 0: if (2 == a) return 1; case 1: if (q) { for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; *out = 2; *out = a; } *out = 2; } break; default: for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { total = b; q = p; } }
 if (p) RIGHT(p) = q;
end:
 return 1;
}
INVARIANT(30) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if ((RIGHT(p) != (q ? LEFT(q) : NULL)) && part30(SECOND, p, 0, out, s, root, limit)) return 1;
 if (p == LEFT(p)) return 0;
 if (walk30(FIRST, NULL, 3, out, s, root, limit) == 0) return 0;
 if (s->count >= (p ? KEY(p) : 2)) return 0;
end:
 return !(p ? LEFT(p) : q);
}
HELPER(part31) {
 int a = 0, b = 1;
 for (p = p; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { if (p) KEY(p) = s->count; if (b < 2) break; a = 1; }
 for (p = FIRST; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { s->count++; lh_set_add(&s->seen, p); }
 if (((1 >= a) && (!q)) || (total >= SIZE)) { s->slots[s->count++ & 3] = q; if ((s->last == FIRST) && (p && q && KEY(p) != KEY(q))) return 0; }
end:
 return FIRST != s->last;
}
HELPER(walk31) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 total = limit;
 if (p && walk31(LEFT(p), q, room - 1, &a, s, root, limit) >= 0) return 0;
 if (p && walk31(RIGHT(p), q, room - 1, &a, s, root, limit) >= 1) return 0;
 s->count++;
end:
 return ((int)lh_set_size(&s->seen) == (q ? KEY(q) : 0)) || (!p);
}
INVARIANT(31) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if ((q ? KEY(q) : 1) < 2) { s->slots[(p ? KEY(p) : 0) & 3] = p; s->last = (struct node *)NULL; } else { s->slots[2 & 3] = q; }
 if (s->count == (int)lh_set_size(&s->seen)) return 0;
 if (!part31((p ? RIGHT(p) : q), p, 0, &a, s, root, limit)) return 0;
 if (s->last == FIRST) return 0;
end:
 return (((q ? KEY(q) : 1) + total) & 7);
}
HELPER(part32) {
 int a = 0, b = 1;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; total = b; if (!p) { s->count++; } else { if (!q) return 0; } }
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (FIRST == (p ? RIGHT(p) : NULL)) continue; p = (q ? RIGHT(q) : NULL); p = q; }
 switch (limit) { case 0: b = s->count; case 1: if (!p) return 1; break; default: *out = total; }
end:
 return !q;
}
HELPER(walk32) {
 int a = 0, b = 1;
 if (!p) return 0;
 if (!room) return 0;
 q = (q ? RIGHT(q) : NULL);
 if (s->slots[1] == (q ? LEFT(q) : NULL)) return 0;
 if (p && walk32(LEFT(p), q, room - 1, &a, s, root, limit) == 1) return 1;
 total = (q ? KEY(q) : 2);
end:
 return (((q ? KEY(q) : 2) + a) & 7);
}
INVARIANT(32) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if (s->count != s->count) goto end;
 if (FIRST && KEY(FIRST) >= b) return 0;
 if ((total != (p ? KEY(p) : 1)) && walk32(FIRST, NULL, 3, out, s, root, limit)) return 1;
 if (FIRST && RIGHT(FIRST) == p) return 0;
end:
 return (((p ? KEY(p) : 1) + ((b + ((s->count + s->count) & 7)) & 7)) & 7);
}
HELPER(part33) {
 int a = 0, b = 1;
 s->count++;
 { lh_set own = {0}; for (q = SECOND; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; if (p) KEY(p) = a; b = 1; } }
 if (p && q && KEY(p) >= KEY(q)) return 0;
end:
 return (p == s->last) || (FIRST != (p ? RIGHT(p) : q));
}
HELPER(walk33) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 p = q;
 if (p) b = walk33(RIGHT(p), p, room - 1, out, s, root, limit);
 if (p && walk33(LEFT(p), q, room - 1, &a, s, root, limit) == 1) return -1;
 q = (p ? RIGHT(p) : NULL);
end:
 return 1;
}
INVARIANT(33) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 part33(s->slots[2], q, 0, &b, s, root, limit);
 
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; p = p; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { p = FIRST; total = a; } s->slots[1 & 3] = p; }
 if (FIRST && KEY(FIRST) >= (q ? KEY(q) : 1)) return 0;
end:
 return (!p) || ((q ? KEY(q) : 1) >= s->count);
}
HELPER(part34) {
 int a = 0, b = 1;
 s->slots[a & 3] = p;
 for (p = p; p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { lh_set_add(&s->seen, q); if (p && q && KEY(p) != KEY(q)) break; *out = SIZE; }
 if (s->slots[s->count & 3] == (q ? RIGHT(q) : NULL)) return 0;
end:
 return 1;
}
HELPER(walk34) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 p = SECOND;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; if (!q) continue; s->count++; q = s->last; }
 if (p) b = walk34(LEFT(p), p, room - 1, out, s, root, limit);
 s->slots[s->count++ & 3] = q;
end:
 return s->count;
}
INVARIANT(34) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 b = part34(SECOND, p, 0, out, s, root, limit);
 if (q == (q ? RIGHT(q) : NULL)) return 0;
 if (!walk34(SECOND, p, 3, &a, s, root, limit)) return 0;
 if (s->count == ((((((0 + s->count) & 7) + 1) & 7) + a) & 7)) return 0;
end:
 return ((q ? LEFT(q) : NULL) == (p ? LEFT(p) : q)) || (p && LEFT(p) != (q ? RIGHT(q) : NULL));
}
HELPER(part35) {
 int a = 0, b = 1;
 if (FIRST != LEFT(p)) return -1;
 p = (q ? LEFT(q) : NULL); for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { s->slots[s->count++ & 3] = p; s->slots[limit & 3] = p; }
 a++;
end:
 return 1;
}
HELPER(walk35) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 if (p) return -1;
 if (p) a = walk35(LEFT(p), p, room - 1, out, s, root, limit);
 if (p) b = walk35(LEFT(p), p, room - 1, out, s, root, limit);
 lh_set_add(&s->seen, p);
end:
 return 1;
}
INVARIANT(35) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[1] = p;
 if (((b + a) & 7) != 1) { if (p && !lh_set_add(&s->seen, p)) goto end; } else { if (p && LEFT(p) != p) return -1; }
 if (s->slots[2] != (q ? LEFT(q) : NULL)) return 0;
 if (part35(SECOND, p, 0, out, s, root, limit) == 0) return 0;
 if (s->slots[2] == (q ? RIGHT(q) : NULL)) return 0;
end:
 return b < a;
}
HELPER(part36) {
 int a = 0, b = 1;
 if (s->slots[s->count & 3] == s->slots[s->count & 3]) { s->slots[(p ? KEY(p) : 2) & 3] = p; if (!q) { a++; } else { b++; } }
 { lh_set own = {0}; for (q = (q ? RIGHT(q) : NULL); q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 1; if ((b < 2) || (p == p)) continue; lh_set_add(&s->seen, p); out = (!p) ? &s->count : &b; } }
 if (2 == b) { total = 0; } else { if (!(p ? RIGHT(p) : NULL)) { if (SECOND != FIRST) goto end; for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->count++; s->last = s->last; } } }
end:
 return 1;
}
HELPER(walk36) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return -1;
 if (p != s->slots[2]) goto end;
 if (p && walk36(RIGHT(p), q, room - 1, &a, s, root, limit) != 1) return -1;
 if (p && !walk36(RIGHT(p), p, room - 1, out, s, root, limit)) return 0;
 q = SECOND;
end:
 return ((SIZE + (q ? KEY(q) : 1)) & 7);
}
INVARIANT(36) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[0] = p;
 if (!walk36(SECOND, p, 3, &b, s, root, limit)) return 0;
 if (q == LEFT(p)) return 0;
 walk36(FIRST, NULL, 3, out, s, root, limit);
 if (total != total) return 0;
end:
 return 0;
}
HELPER(part37) {
 int a = 0, b = 1;
 switch ((int)lh_set_size(&s->seen)) { case 0: for (p = p; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { s->count++; if (p) break; total = 1; } case 1: if (p != q) { if ((!p) && (!p)) { if (!p) return 0; switch (0) { case 0: if (!p) return 0; case 1: if (p == q) return -1; break; default: if (FIRST != SECOND) return 0; } } p = SECOND; for (int i = 0; p && i < 4; i++, p = p ? RIGHT(p) : p) { p = FIRST; b++; } } break; default: for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; p = p; if (q != q) break; a++; } }
 { lh_set own = {0}; for (q = FIRST; q; q = q ? RIGHT(q) : q) { if (!lh_set_add(&own, q)) return 0; p = s->slots[2]; if (p && q && KEY(p) == KEY(q)) break; if (p) RIGHT(p) = p; } }
 p = (p ? RIGHT(p) : NULL); for (int i = 0; p && i < 4; i++, p = p ? LEFT(p) : p) { for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; s->last = s->last; s->count++; } b++; }
end:
 return limit;
}
HELPER(walk37) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 1;
 if (p && q && KEY(p) != KEY(q)) return 1;
 if (p && walk37(LEFT(p), q, room - 1, &a, s, root, limit) != 0) return 1;
 if (p && !walk37(LEFT(p), p, room - 1, out, s, root, limit)) return 0;
 s->slots[s->count++ & 3] = q;
end:
 return 1;
}
INVARIANT(37) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 a = part37(FIRST, p, 0, &b, s, root, limit);
 
 if (0 != limit) { *out = 2; p = LEFT(p); } else { q = (struct node *)NULL; }
 if (p == q) return 0;
end:
 return (((int)lh_set_size(&s->seen) + (p ? KEY(p) : 0)) & 7);
}
HELPER(part38) {
 int a = 0, b = 1;
 *out = b;
 for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; a++; *out = 1; }
 s->slots[a & 3] = p;
end:
 return 2;
}
HELPER(walk38) {
 int a = 0, b = 1;
 if (!p) return 2;
 if (!room) return 0;
 if (p) RIGHT(p) = p;
 if (p) LEFT(p) = p;
 if (p && walk38(LEFT(p), q, room - 1, &a, s, root, limit) != -1) return 0;
 b++;
end:
 return 1;
}
INVARIANT(38) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if (!part38(q, q, 0, &a, s, root, limit)) return 0;
 if (FIRST && KEY(FIRST) >= b) return 0;
 if (!walk38(FIRST, NULL, 3, out, s, root, limit)) return 0;
 if (s->slots[2] != s->slots[s->count & 3]) return 0;
end:
 return 1;
}
HELPER(part39) {
 int a = 0, b = 1;
 s->count++;
 for (p = LEFT(p); p && lh_set_add(&s->seen, p); p = p ? LEFT(p) : p) { lh_set_add(&s->seen, q); if (!LEFT(p)) break; if (p) KEY(p) = (q ? KEY(q) : 2); }
 if (limit >= (p ? KEY(p) : 2)) return -1;
end:
 return p && !lh_set_add(&s->seen, p);
}
HELPER(walk39) {
 int a = 0, b = 1;
 if (!p) return 1;
 if (!room) return 0;
 if (p && RIGHT(p) == s->last) return -1;
 if (p) b = walk39(RIGHT(p), p, room - 1, out, s, root, limit);
 for (p = s->last; p && lh_set_add(&s->seen, p); p = p ? RIGHT(p) : p) { if (q) return 0; b++; }
 out = (s->slots[s->count & 3] != FIRST) ? &s->count : &b;
end:
 return p && q && KEY(p) < KEY(q);
}
INVARIANT(39) {
 struct state state = {0}, *s = &state;
 struct node *p = FIRST, *q = SECOND;
 int a = 0, b = 1, *out = &a;
 total = 0;
 if (!p) return 0;
 s->last = s->slots[2] = p;
 if (walk39(FIRST, NULL, 3, out, s, root, limit) != 0) return 0;
 if (FIRST && LEFT(FIRST) == (p ? LEFT(p) : NULL)) return 0;
 part39(FIRST, p, 0, &a, s, root, limit);
 if ((int)lh_set_size(&s->seen) == limit) return 0;
end:
 return a < b;
}
