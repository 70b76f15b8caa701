# Turns preprocessed CUDA into C++ that calls the CPU runner. It reads standard input, writes standard output,
# and leaves every statement on its line. include/cpu_runner/calls.h declares what the new text calls.
use strict;
use warnings;

my $keep_calls = grep { $_ eq '--keep-calls' } @ARGV;

require 'tokens.pl';
our (@tokens, @gaps, @partner);

my @output;     # what is written in place of each token
my @on_device;  # true inside the body of a kernel or a device function

sub erase {
    my ($from, $to) = @_;
    $output[$_] = '' for $from .. $to;
}

# Tells the runner where a variable lies. Outside a function, only an initialiser can make a call.
sub declaration_call {
    my ($at, $space) = @_;
    my $name = $tokens[$at];
    my $call = "::cpu_runner::declare(&$name, sizeof $name, \"$name\", ::cpu_runner::Space::${space}_MEMORY);";
    return $on_device[$at] ? " $call" : " static const bool ${name}_declared_$at = $call";
}

# `__shared__ float tile[32];` becomes a typedef, then storage of that type with empty space on both sides.
# `extern __shared__ float tile[];` becomes a pointer to the launch's dynamic shared memory.
sub rewrite_shared {
    my ($at) = @_;
    my ($start, $end) = (statement_start($at), find($at, qr/\A;\z/));
    my $is_dynamic = has_word($start, $end, 'extern');
    for my $place ($start .. $end) {
        erase($place, $place) if $tokens[$place] =~ /\A(?:extern|static|__shared__|__device__)\z/;
        erase($place, after($place + 1) - 1) if is_attribute($place);
    }
    for my $place (declared_names($start, $end)) {
        my $name = $tokens[$place];
        my $type = $output[$place] = "${name}_type_$place";
        if ($is_dynamic) {
            $output[$end] .= ' static' unless $on_device[$at];
            $output[$end] .= " const auto $name = (::std::decay_t<$type>)"
              . "::cpu_runner::dynamic_shared(\"$name\");";
            $output[$end] .= declaration_call($place, 'CONSTANT') unless $on_device[$at];    # so it may be read
        } else {
            $output[$end] .= " static ::cpu_runner::Padded<$type> ${name}_padded_$place;"
              . " static constexpr auto &$name = ${name}_padded_$place.parts.value;"
              . declaration_call($place, 'SHARED');
        }
    }
    $output[$start] = "typedef $output[$start]";
}

# The alignment leaves a gap after most variables, so that an overrun does not land in the next one.
sub rewrite_variable {
    my ($at) = @_;
    my ($start, $end) = (statement_start($at), find($at, qr/\A;\z/));
    $output[$at] = '__attribute__((aligned(4096)))';
    return if has_word($start, $at, 'extern|template');
    my $space = has_word($start, $end, '__constant__') ? 'CONSTANT' : 'GLOBAL';
    $output[$end] = join '', ';', map { declaration_call($_, $space) } declared_names($at + 1, $end);
}

# Each loop reports its rounds. The added `if`s have an `else` already, so they cannot take the source's.
sub rewrite_loop {
    my ($at, $ends_a_do) = @_;
    my $before_body = $tokens[$at] eq 'do' ? $at : after($at + 1) - 1;
    if ($tokens[$at] eq 'do') {
        my $body_end = $tokens[$at + 1] eq '{' ? after($at + 1) : find($at, qr/\A;\z/);
        $ends_a_do->{ find($body_end, qr/\Awhile\z/) } = 1;
    }
    $output[$at] = "if (::cpu_runner::Loop loop_$at; false) {} else $tokens[$at]";
    $output[$before_body] .= " if (loop_$at.next_round(), false) {} else ";
}

sub rewrite_assembly {
    my ($at) = @_;
    return if is_compiler_fence($at);
    erase($at, after(find($at, qr/\A\(\z/)) - 1);
    $output[$at] = '::cpu_runner::unsupported("inline PTX")';
}

# The C library is not instrumented, so these calls go to the runner.
my %STAND_INS = (
    memcpy        => 'device_memcpy',
    memset        => 'device_memset',
    malloc        => 'device_malloc',
    __assert_fail => 'assertion_failed',
);

sub rewrite_library_call {
    my ($at) = @_;
    return if $tokens[$at + 1] ne '(' || $tokens[$at - 1] eq '.';
    erase($tokens[$at - 2] eq 'std' ? $at - 2 : $at - 1, $at) if $tokens[$at - 1] eq '::';
    $output[$at] = " ::cpu_runner::$STAND_INS{$tokens[$at]}";
}

sub rewrite_body {
    my ($open) = @_;
    my %ends_a_do;
    for my $at ($open + 1 .. after($open) - 2) {
        my $token = $tokens[$at];
        $on_device[$at] = 1;
        rewrite_loop($at, \%ends_a_do) if $token =~ /\A(?:for|while|do)\z/ && !$ends_a_do{$at};
        rewrite_assembly($at)          if $token =~ /\A(?:asm|__asm|__asm__)\z/;
        rewrite_library_call($at)      if $STAND_INS{$token};
        $output[$at] = 'if (::cpu_runner::Loop().next_round(), false) {} else goto' if $token eq 'goto';
    }
}

# Calling a kernel only packs its arguments with its body; the launch then runs that once for each thread.
# A device function is inlined, since the compiler reports no struct that a real call takes or returns.
sub rewrite_function {
    my ($at, $parameters) = @_;
    my $is_kernel = $tokens[$at] eq '__global__';
    my $is_lambda = $tokens[$at - 1] eq ']';
    $output[$at] = $is_kernel || $is_lambda || $keep_calls ? '' : '__attribute__((always_inline))';
    my $body = body_of($parameters) // return;
    return if $on_device[$at] || (!$is_lambda && has_word(statement_start($at), $parameters, 'constexpr'));
    rewrite_body($body);
    return unless $is_kernel;
    $output[$body] = '{ ::cpu_runner::pack_kernel(__func__, [=]() mutable {';
    $output[$partner[$body]] = '}); }';
}

sub rewrite_declaration {
    my ($at) = @_;
    my $next = $at;
    do {
        $next = find($next + 1, qr/\A(?:[(\[{=;]|operator|__shared__)\z/);
        $next = after($next) - 1 if is_attribute($next - 1);
    } while ($tokens[$next] eq ')');
    return if $tokens[$next] eq '__shared__' || $output[$at] eq '';
    return rewrite_function($at, find($next, qr/\A\(\z/)) if $tokens[$next] =~ /\A(?:\(|operator)\z/;
    rewrite_variable($at);
}

# `kernel<<<grid, block>>>(arguments)` becomes `kernel(arguments), launch(grid, block)`.
sub rewrite_launch {
    my ($at) = @_;
    my $close = $at;
    do {
        $close = find($close + 1, qr/\A[>;]\z/);
        return if $tokens[$close] ne '>' || $close + 3 > $#tokens;
    } until (join('', @tokens[$close .. $close + 3]) eq '>>>(');
    my $shape = join '', map { ($gaps[$_] eq '' ? '' : ' ') . $output[$_] } $at + 1 .. $close - 1;
    erase($at, $close + 2);
    $output[after($close + 3) - 1] .= ", ::cpu_runner::launch($shape)";
}

read_tokens(sub { $_[1] !~ /3/ });    # the flag 3 marks a system header
@output = @tokens;
for my $at (0 .. $#tokens) {
    my $token = $tokens[$at];
    rewrite_declaration($at) if $token =~ /\A__(?:global|device|constant|managed)__\z/;
    rewrite_shared($at)      if $token eq '__shared__';
    rewrite_launch($at)      if $token eq '<<<' && $tokens[$at - 1] ne 'operator';
    erase($at, $at)          if $token eq '__noinline__' && $tokens[$at - 1] !~ /\A[(,]\z/;
}
print map { $gaps[$_] . $output[$_] } 0 .. $#tokens or die "cannot write the rewritten text: $!\n";
close STDOUT or die "cannot write the rewritten text: $!\n";
