# Cuts a file's tokens into its top-level declarations. Each is a hash of:
#   from, to         its first and last token
#   names            the places of the names that it declares
#   namespace        such as "mine::", or ""
#   is_kernel, has_body
#   suits_device     device code may use it: a type, a constant, or something marked __device__
#   is_used_unnamed  such as an operator, which is used without its name
use strict;
use warnings;

our (@tokens, @gaps, @partner);

my $DEVICE_WORDS = '__global__|__device__|__constant__|__shared__|__managed__';
my $HOST_NAMESPACES = 'chrono|\w*literals|placeholders|filesystem|this_thread|thrust';

# The place after the `>` that closes the `<` here.
sub after_angles {
    my ($at) = @_;
    my $depth = 0;
    do {
        $depth += ($tokens[$at] eq '<') - ($tokens[$at] eq '>');
        $at = after($at);
    } while ($depth > 0 && $at < $#tokens);
    return $at;
}

# The first token that tells a function from a type or a variable.
sub deciding_token {
    my ($at) = @_;
    while ($at < $#tokens && $tokens[$at] !~ /\A(?:[({=;]|operator)\z/) {
        my $has_own_brackets = is_attribute($at) || $tokens[$at] eq 'decltype';
        $at = $has_own_brackets ? after($at + 1) : $tokens[$at] eq '<' ? after_angles($at) : after($at);
    }
    return $at < $#tokens ? $at : $#tokens;
}

sub is_name {
    my ($at) = @_;
    return $tokens[$at] =~ /\A[A-Za-z_]\w*\z/;
}

# The name before a function's parameters, which may have template arguments after it.
sub function_name {
    my ($from, $parameters) = @_;
    my ($at, $depth) = ($parameters - 1, 0);
    while ($at > $from && ($depth > 0 || !is_name($at))) {
        $depth += ($tokens[$at] eq '>') - ($tokens[$at] eq '<');
        $at--;
    }
    return $at;
}

# The names of a type, of its enumerators, and of the variables that are declared with it.
sub names_of_type_or_variable {
    my ($from, $deciding, $to) = @_;
    my @names = declared_names($from, $to);
    return @names unless has_word($from, $deciding, 'struct|class|union|enum|typedef');
    my $last = has_word($from, $deciding, 'enum') || $tokens[$deciding] eq '(' ? after($deciding) - 1 : $deciding;
    return @names, grep { is_name($_) && $tokens[$_] !~ /\A(?:struct|class|union|enum|typedef|template|typename|const|
        unsigned|char|int|float|double|void|public|__attribute__|aligned)\z/x } $from .. $last;
}

sub declaration_at {
    my ($from, $namespace) = @_;
    my $deciding = deciding_token($from);
    my %found    = (from => $from, namespace => $namespace, is_kernel => has_word($from, $deciding, '__global__'));
    my $is_marked = has_word($from, $deciding, "$DEVICE_WORDS|constexpr");
    if ($tokens[$deciding] =~ /\A(?:\(|operator)\z/ && $tokens[$from] ne 'typedef') {
        my $body = body_of(find($deciding, qr/\A\(\z/));
        return { %found, to => defined $body ? $partner[$body] : find($deciding, qr/\A;\z/),
            names => [function_name($from, $deciding)], has_body => defined $body,
            suits_device => $is_marked || (!defined $body && has_word($from, $deciding, 'const')),    # const int N(4);
            is_used_unnamed => $tokens[$deciding] eq 'operator' };
    }
    my $to = find($deciding, qr/\A;\z/);
    return { %found, to => $to, names => [names_of_type_or_variable($from, $deciding, $to)],
        suits_device => $is_marked || has_word($from, $deciding, 'const|struct|class|union|enum|typedef|using|namespace'),
        is_used_unnamed => $tokens[$from] eq 'using' && $tokens[$from + 1] eq 'namespace' && !has_word($from, $to, $HOST_NAMESPACES) };
}

# The braces of a namespace or of `extern "C"` belong to no declaration.
sub declarations_between {
    my ($at, $end, $namespace) = @_;
    my @declarations;
    while ($at < $end) {
        my $brace = find($at, qr/\A[{;=(]\z/);
        my $is_namespace = has_word($at, $brace, 'namespace');
        if ($tokens[$brace] eq '{' && $partner[$brace] && ($is_namespace || $tokens[$brace - 1] =~ /\A"/)) {
            my $name = join '', grep { !/\A(?:inline|namespace|extern|".*)\z/ } @tokens[$at .. $brace - 1];
            push @declarations, declarations_between($brace + 1, $partner[$brace], $name ? "$namespace${name}::" : $namespace);
            $at = after($brace);
        } else {
            push @declarations, declaration_at($at, $namespace);
            $at = $declarations[-1]{to} + 1;
        }
    }
    return @declarations;
}

1;
