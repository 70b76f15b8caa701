# device_code.pl KERNEL PARAMETERS BLOCK_X BLOCK_Y <whole.ii
# Picks a kernel out of a preprocessed homework file, with all that it uses. The file's host code is left out, so it
# never runs. It writes:
#   device.ii   that text for the CPU runner, with a function that launches the kernel
#   device.cu   the same text for NVRTC. So the GPU gets what the runner has checked, whatever the file's #ifs say
#   kernel.txt  how NVRTC is to name the kernel
# A finding is printed as `kernel.cu:LINE: PROBLEM: MESSAGE`.
use strict;
use warnings;

require 'tokens.pl';
require 'declarations.pl';
our (@tokens, @gaps, @partner);

my ($kernel_name, $parameters, $block_x, $block_y) = @ARGV;
my $threads = $block_x * $block_y;
my @lines;    # of each token, in the student's file

sub number_lines {
    my $line = 1;
    for my $gap (@gaps) {
        my $rest = $gap;
        ($line, $rest) = ($1, $2) if $gap =~ /.*^# (\d+) "kernel\.cu"[ \d]*\n(.*)/ms;
        $line += $rest =~ tr/\n//;
        push @lines, $line;
    }
}

sub give_up {
    my ($at, $problem, $message) = @_;
    print 'kernel.cu:', defined $at ? $lines[$at] : 0, ": $problem: $message\n";
    exit 1;
}

sub find_kernel {
    my @kernels = grep { $_->{is_kernel} && $_->{has_body} } @_;
    my ($kernel) = grep { $tokens[$_->{names}[0]] eq $kernel_name } @kernels;
    return $kernel if $kernel;
    my $wanted = "__global__ void $kernel_name($parameters)";
    give_up(undef, 'setup', "there is no kernel; it must be $wanted") unless @kernels;
    my $name = $kernels[0]{names}[0];
    give_up($name, 'setup', "the kernel is called $tokens[$name]; it must be $wanted");
}

# Starting from the words that name the kernel, keeps each declaration whose name is used by one that is kept.
sub keep_what_is_used {
    my ($expression, @declarations) = @_;
    my %declaring;
    for my $declaration (grep { $_->{suits_device} } @declarations) {
        push @{ $declaring{ $tokens[$_] } }, $declaration for @{ $declaration->{names} };
    }
    my @waiting = grep { $_->{suits_device} && $_->{is_used_unnamed} } @declarations;
    push @waiting, map { @{ delete $declaring{$_} // [] } } $expression =~ /\w+/g;
    while (my $declaration = shift @waiting) {
        next if $declaration->{kept}++;
        push @waiting, map { @{ delete $declaring{$_} // [] } } @tokens[$declaration->{from} .. $declaration->{to}];
    }
}

# g++ would let a kernel call these, and nvcc would not.
my $HOST_FUNCTIONS = qr/\A(?:s?rand|time|exit|_exit|abort|system|popen|fork|exec[lv]p?e?|getenv|u?sleep|kill|syscall
    |socket|f?open|fclose|fread|fwrite|fgets|fputs|puts|putchar|[fs]n?printf|f?scanf|strlen|strcmp|strcpy|unlink
    |cuda(?:Malloc|Free|Memcpy|Memset|DeviceSynchronize))\z/x;

sub check_device_code {
    my %is_own = map { $tokens[$_] => 1 } map { @{ $_->{names} } } @_;
    for my $at (map { $_->{from} .. $_->{to} } @_) {
        my $token = $tokens[$at];
        my $is_call = $tokens[$at + 1] eq '(' && $tokens[$at - 1] ne '.' && !$is_own{$token};
        give_up($at, 'compile', "$token is a host function, so a kernel cannot call it")
          if $is_call && $token =~ $HOST_FUNCTIONS;
        give_up($at, 'compile', "a kernel cannot use std::$token; it can call printf")
          if $token =~ /\Ac(?:out|err)\z/ && $tokens[$at + 1] eq '<';
        give_up($at, 'unsupported', 'the CPU runner cannot run inline PTX')
          if $token =~ /\A(?:asm|__asm|__asm__)\z/ && !is_compiler_fence($at);
        give_up($at, 'unsupported', "the CPU runner cannot watch code that is marked $token")
          if $token =~ /\A_*no_sanitize/;
    }
}

sub text_of {
    return join '', map { ($gaps[$_] eq '' ? '' : ' ') . $tokens[$_] } @_;
}

# A constant of the function that launches the kernel is replaced by its value, since that function is left out.
sub with_local_constants {
    my ($is_global, @places) = @_;
    my $text = '';
    for my $at (@places) {
        my ($declared) = grep { $tokens[$_] eq $tokens[$at] && $tokens[$_ + 1] eq '=' && has_word(statement_start($_), $_, 'const|constexpr') }
          reverse 0 .. $at - 1;
        $text .= !$declared || $is_global->{ $tokens[$at] } ? text_of($at)
          : '(' . with_local_constants($is_global, $declared + 2 .. find($declared, qr/\A[,;]\z/) - 1) . ')';
    }
    return $text;
}

# A template's arguments come from the file's own launch or instantiation. Of several, as in a `switch` on the threads,
# it takes the one that names the block's size.
sub template_arguments {
    my ($kernel, @declarations) = @_;
    my %is_global = map { $tokens[$_] => 1 } map { @{ $_->{names} } } @declarations;
    my %seen;
    my @choices = grep { !$seen{s/\s//gr}++ } map { with_local_constants(\%is_global, $_ + 1 .. after_angles($_ + 1) - 1) }
      grep { $tokens[$_] eq $kernel_name && $tokens[$_ + 1] eq '<' } 0 .. $#tokens - 1;
    return $choices[0] if @choices <= 1;
    for my $size ($threads, $block_x) {
        my @fitting = grep { /\b${size}[uU]?\b/ } @choices;
        return $fitting[0] if @fitting == 1;
    }
    give_up($kernel->{names}[0], 'setup', "the file has both $kernel_name$choices[0] and $kernel_name$choices[1]; keep one");
}

# With no arguments of its own, a template takes its defaults and the exercise's types. The :: keeps std::count out.
sub kernel_expression {
    my ($kernel, @declarations) = @_;
    my $name = "::$kernel->{namespace}$kernel_name";
    return $name if $tokens[$kernel->{from}] ne 'template';
    my $arguments = template_arguments($kernel, @declarations);
    return defined $arguments ? $name . $arguments : "static_cast<void (*)($parameters)>($name)";
}

# A GPU refuses to launch more threads than __launch_bounds__ allows.
sub launch_bounds_check {
    my ($kernel) = @_;
    my ($at) = grep { $tokens[$_] eq 'launch_bounds' } $kernel->{from} .. $kernel->{names}[0];
    return '' if !$at || $kernel->{namespace} || $tokens[$kernel->{from}] eq 'template';
    my $most = text_of($at + 2 .. find($at + 2, qr/\A[,)]\z/) - 1);
    return qq{static_assert(($most) >= $threads, "__launch_bounds__ allows fewer threads than the block's $threads");};
}

sub write_file {
    my ($path, @text) = @_;
    open my $file, '>', $path or die "cannot write $path: $!\n";
    print {$file} @text or die "cannot write $path: $!\n";
    close $file or die "cannot write $path: $!\n";
}

# NVRTC has none of the headers, so of the gaps only the line numbers and `#pragma unroll` stay.
sub text_for_gpu {
    my ($text, $line) = ('', 0);
    for my $at (@_) {
        $text .= "\n$_" for $gaps[$at] =~ /^(#pragma (?:no)?unroll\b.*)\n\s*\z/m;
        $text .= $lines[$at] != $line ? "\n#line $lines[$at]\n" : $gaps[$at] eq '' ? '' : ' ';
        $text .= $tokens[$at];
        $line = $lines[$at];
    }
    return "$text\n";
}

read_tokens(sub { $_[0] eq 'kernel.cu' });
number_lines();
my @declarations = declarations_between(0, $#tokens, '');
my $kernel       = find_kernel(@declarations);
my $expression   = kernel_expression($kernel, @declarations);
keep_what_is_used($expression, @declarations);
check_device_code(grep { $_->{kept} } @declarations);

my %is_left_out = map { $_ => 1 } map { $_->{from} .. $_->{to} } grep { !$_->{kept} } @declarations;
my $bounds_check = launch_bounds_check($kernel);
write_file('device.ii', (map { $gaps[$_] . ($is_left_out{$_} ? '' : $tokens[$_]) } 0 .. $#tokens), <<"END");

# 1 "launch"
extern "C" void homework_launch(const ::homework::Launch *launch) {
    $bounds_check
    ::homework::launch_kernel((void (*)($parameters))nullptr, $expression, *launch);
}
END
write_file('device.cu',  text_for_gpu(grep { !$is_left_out{$_} } 0 .. $#tokens));
write_file('kernel.txt', $expression);
print "kernel.cu:$lines[$kernel->{names}[0]]: kernel: ", %is_left_out ? 'a part' : 'the whole', " of the file\n";
