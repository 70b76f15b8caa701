# Preprocessed C++ as a list of tokens, and ways to walk through it.
use strict;
use warnings;

our @tokens;     # the source's own tokens, which never change. The last is empty
our @gaps;       # what comes before each: white space, directives and whole headers
our @partner;    # for a bracket, the place of the one that matches it

my $TOKEN = qr{
    (?:u8|[uUL])? R" (?<delimiter>[^(\s]*) \( .*? \) \k<delimiter> "
  | " (?:[^"\\\n]|\\.)* "
  | ' (?:[^'\\\n]|\\.)* '
  | \d (?:[\w.]|'\w)*
  | \w+ | <<[ ]?< | :: | \S
}xs;

# Reads standard input. `$is_wanted` gets each file's name and the preprocessor's flags for it. A file that is not
# wanted becomes part of a gap.
sub read_tokens {
    my ($is_wanted) = @_;
    my $text = do { local $/; <STDIN> };
    my ($gap, $passing_over) = ('', 0);
    $text =~ s/^#pragma GCC (?:unroll|ivdep).*//mg;    # these must touch their loop, and soon will not
    for my $piece (split /^(#.*\n)/m, $text) {
        $passing_over = !$is_wanted->("$1", "$2") if $piece =~ /\A# \d+ "(.*)"([ \d]*)$/;
        if ($passing_over || $piece =~ /\A#/) {
            $gap .= $piece;
            next;
        }
        while ($piece =~ /\G(\s*)($TOKEN)/gc) {
            push @gaps,   $gap . $1;
            push @tokens, $2 eq '<< <' ? '<<<' : $2;    # as Visual Studio formats a launch
            $gap = '';
        }
        $gap .= substr $piece, pos($piece) // 0;
    }
    push @gaps,   $gap;
    push @tokens, '';
    match_brackets();
}

sub match_brackets {
    my @open;
    for my $at (0 .. $#tokens) {
        push @open, $at if $tokens[$at] =~ /\A[(\[{]\z/;
        $partner[pop @open] = $at if $tokens[$at] =~ /\A[)\]}]\z/ && @open;
    }
}

# The place after a token, or after the whole of a bracket that opens there.
sub after {
    my ($at) = @_;
    return ($partner[$at] // $at) + 1;
}

# The first place from here on whose token matches, outside any brackets. Failing that, the end of the text.
sub find {
    my ($at, $pattern) = @_;
    $at = after($at) while $at < $#tokens && $tokens[$at] !~ $pattern;
    return $at < $#tokens ? $at : $#tokens;
}

sub statement_start {
    my ($at) = @_;
    $at-- while $at > 0 && $tokens[$at - 1] !~ /\A[;{}]\z/;
    return $at;
}

sub has_word {
    my ($from, $to, $pattern) = @_;
    return scalar grep { /\A(?:$pattern)\z/ } @tokens[$from .. $to];
}

sub is_attribute {
    my ($at) = @_;
    return $tokens[$at] =~ /\A(?:__attribute__|alignas)\z/;
}

# Whether the `asm` here holds no instruction.
sub is_compiler_fence {
    my ($at) = @_;
    my $open = find($at, qr/\A\(\z/);
    return $open + 2 <= $#tokens && $tokens[$open + 1] eq '""' && $tokens[$open + 2] !~ /\A"/;
}

# The places of the names in a declaration such as `Pair<int, float> a[4], *b = 0;`.
sub declared_names {
    my ($at, $end) = @_;
    my ($angles, $name, @names) = (0);
    while ($at <= $end) {
        my $token = $tokens[$at];
        $angles += ($token eq '<') - ($token eq '>');
        if (is_attribute($at)) {
            $at++;
        } elsif ($angles == 0 && $token =~ /\A[=,;]\z/) {
            push @names, $name if defined $name;
            undef $name;
            $at = find($at, qr/\A[,;]\z/);
        } elsif ($angles == 0 && $token =~ /\A[A-Za-z_]\w*\z/) {
            $name = $at;
        }
        $at = after($at);
    }
    return @names;
}

# The brace that opens a function's body, or nothing where it is only declared.
sub body_of {
    my ($parameters) = @_;
    my $at = find($parameters, qr/\A[{;:]\z/);
    if ($tokens[$at] eq ':') {    # a constructor, whose initialisers may have braces too
        $at = find(after($at), qr/\A\{\z/)
          while $at < $#tokens && !($tokens[$at] eq '{' && $tokens[$at - 1] =~ /\A[)}]\z/);
    }
    return $tokens[$at] eq '{' && $partner[$at] ? $at : undef;
}

1;
