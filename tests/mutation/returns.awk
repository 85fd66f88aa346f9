# Copies a source, and makes each return of its invariants print "no FILE FIRST LAST" or "yes" when it
# runs: whether it rejects, and the lines of the statement with the `if` that guards it. The one that
# covers `line` of the file `name` also prints the truth of the environment's CONDITION.
FNR == 1 { is_invariant = FILENAME ~ /invariants\.h$|full\// }
/invariant, about shape/ { is_invariant = 1 }
/^[a-z].*\(/ { rejects = $0 ~ /^(static (inline )?)?bool / ? "== 0" : "< 0" }
is_invariant && /^ +return [^;]/ {
    first = previous ~ /if \(.*[){]$/ ? FNR - 1 : FNR
    sub(/return /, "return ({ int value = ")
}
first && /;$/ {
    file = FILENAME
    sub(/.*\//, "", file)
    truth = file == name && first <= line && line <= FNR ? "!!(" ENVIRON["CONDITION"] ")" : "-1"
    $0 = $0 " if (value " rejects ") __builtin_printf(\"no " file " " first " " FNR " %d\\n\", " truth ");"
    $0 = $0 " else __builtin_printf(\"yes\\n\"); value; });"
    first = 0
}
{ print; previous = $0 }
