# Each paragraph is run by the evaluator and by Python 2.7. A paragraph of
# expressions gives a result for each line; any other gives the value of r.

7 / 2, -7 / 2, 7 / -2, 7 // 2, 7.0 / 2, -7.5 // 2, 7 % -3, -7 % 3, -7.5 % 2, 1 // 0.1
2 ** 10, 2 ** -1, (-2) ** 3, -2 ** 2, 2 ** 3 ** 2, 1 ** 99, (-1) ** 101, 0 ** 0, 2.0 ** 0.5
True + True, True / 2, -True, ~5, True & False, True | 0, 5 ^ 3, 1 << 10, -9 >> 1, 010 + 0x1F
1 / 0
1.0 % 0
round(2.5), round(-0.5), round(0.285, 2), round(2.675, 2), round(1250, -2), round(7), round(-1.005, 2)
None < 0, None < -1e9, None == 0, None <= None, 1 < 'a', 'a' < (1,), [1] < 'a', [1] < (0,), {} < [], 1 == 1.0 == True
'9' > '10', 'a' < 'B', [1, 2] < [1, 2, 0], (1, 'a') > (1, 2), 1 < 2 < 3, 3 > 2 > 2, 1 <> 2, '4' == 4, [1] == (1,)
0 or None, 0 and 1, '' or [], 1 and 'x', not [], not 'a', 0 == 0 or 1, 1 if [] else 2, not 1 == 2
'a' in 'cat', '' in '', 1 in [1.0], 2 not in (1, 3), 'k' in {'k': 0}, None is None, 0 is not None, (1, 2) in {(1, 2)}
1 in 'a'
1 in None
None + 1
'a' + 1
[1] + (2,)
'ab' * 2, 2 * [0], (1,) * 3, 'a' * -1, [1] + [2], 'a' 'b'
1e16, 1e15, 0.1 + 0.2, 1e-5, 0.0001, 1.5e300, 100.0, -0.0, float('inf'), 1 / 3.0
str(0.1 + 0.2), str(1 / 3.0), str(1e11), str(1e12), str(123456789012.5), str(2.0), str(1e-5), str(None), str([0.1, 'a'])
int('12'), int(' -7 '), int(3.9), int(-3.9), int(True), int('ff', 16), int(), float('1e3'), float(' 2 '), bool('0')
int('1.5')
int('')
int(None)
float('abc')
float(None)
repr("it's"), repr('a"b\'c'), repr('\n\t\\\x01'), `1`, (1,), (), {}, set(), [[]]
'%d%%' % 7.9, '%5s|%-5s|' % ('a', 'b'), '%05.1f' % 2.25, '%.2f' % 1, '%+d % d' % (1, 2), '%x %o' % (255, 8), '%r' % 'a', '%03d' % -5
'%s' % [1], '%s' % None, '%(a)s-%(b)02d' % {'a': 1, 'b': 2}, '%.2s' % 'abc', '%e' % 12345.678, '%g %g' % (0.5, 1e10), '%s' % 0.1, 'a' % ()
'%d' % 'a'
'%d' % None
'%s %s' % (1,)
'%s' % (1, 2)
'{} {}'.format(1, 'a'), '{1}{0}{1}'.format('a', 'b'), '{x:>5}|{x:<3}|{x:*^6}'.format(x='ab'), '{{{}}}'.format(1), '{!r}'.format('a')
'{:.2f} {:,} {:05d} {:+.1%} {:,.2f} {:x} {:8.3} {:4}'.format(1, 1234567, -42, 0.256, -1234.5, 255, 3.14159, 7), format(2.5, '.0f')
'{2}'.format(1)
'{a}'.format(1)
'abcdef'[1:-1], 'abc'[::-1], 'abc'[-1], 'abc'[5:], [0, 1, 2, 3][::2], [0, 1, 2][-9:9], (1, 2, 3)[2:0:-1], [1, 2][True]
[][0]
[1][None]
{}['a']
{[]: 1}
None[0]
None.text
' a  b '.split(), 'a,,b'.split(','), 'a b c'.split(' ', 1), ' a b  c '.split(None, 1), 'a_b_c'.rsplit('_', 1), ''.split(), ''.split(',')
'item12'.strip('item'), ' a\n'.strip(), 'xax'.lstrip('x'), 'xax'.rstrip('x'), 'a\nb\r\n'.splitlines(), 'a=b=c'.partition('='), 'ab'.rpartition('x')
'aB c'.upper(), 'aB'.lower(), "it's a-b".title(), 'aB C'.capitalize(), 'aB'.swapcase(), '-5'.zfill(4), 'a'.ljust(3, '.'), 'a'.rjust(3), 'ab'.center(5), 'a'.center(4)
'12'.isdigit(), ''.isdigit(), '-1'.isdigit(), 'a1'.isalnum(), 'a b'.isalpha(), ' '.isspace(), 'A1'.isupper(), '1'.islower(), 'Ab Cd'.istitle()
'banana'.find('na'), 'banana'.find('na', 3), 'banana'.rfind('x'), 'banana'.count('a'), 'banana'.replace('a', 'o', 2), 'ab'.startswith(('x', 'a')), 'ab'.endswith('a')
'a'.index('b')
','.join(['a', 'b']), '-'.join('abc'), ''.join(str(i) for i in range(3))
','.join([1])
len('abc'), len([]), len({1: 2}), range(3), range(5, 0, -2), range(2, 2), list(xrange(1, 8, 3)), abs(-2), abs(-2.5), divmod(-7, 2), pow(2, 5, 7), cmp(1, 2)
len(None)
range(1.5, 'a')
sum([1, 2.5]), sum([True, True]), sum([[1], [2]], []), min(3, 1), max([None, 0]), max('a', 1), min([(2, 'a'), (1, 'b')]), max(['aa', 'b'], key=len)
sum([1, None])
max([])
sorted([3, None, 'a', 1.5]), sorted('bca', reverse=True), sorted([(1, 'b'), (1, 'a')], key=lambda p: p[0], reverse=True), sorted([1, 3, 2], lambda a, b: b - a)
sorted({'a': 2, 'b': 1}.items(), key=lambda (k, v): v), list(reversed([1, 2])), list(enumerate('ab', 1)), zip([1, 2, 3], 'ab'), zip()
map(str, [1, 2]), map(lambda a, b: a + b, [1], [2]), filter(None, [0, 1, '']), filter(lambda c: c != 'a', 'cat'), reduce(lambda a, b: a * b, [1, 2, 3], 2)
any([]), all([]), any([0, 'a']), all(x > 0 for x in [1, 0]), next((x for x in [1, 2] if x > 1), None), next((x for x in []), 'none'), ord('a'), chr(98)
isinstance(1, int), isinstance(True, int), isinstance('a', (list, basestring)), isinstance(1.0, int), type(1) == int, type([]) is list, getattr('a', 'zz', 3), hasattr('a', 'upper')
{'one': 1, 'two': 2, 'three': 3, 'four': 4, 'five': 5, 'six': 6, 'seven': 7}, {10: 0, 2: 0, 33: 0, -1: 0, 8: 0}, {(1, 'a'): 0, (2, 'b'): 0, 2.5: 0}
dict(('r%d' % i, i) for i in range(40)).keys(), {i * 37: i for i in range(30)}.values(), dict([(1, 2)], a=3), {1: 'a', 1.0: 'b', True: 'c'}
{'a': 1}.get('b'), {'a': 1}.get('b', 2), {'a': 1}.has_key('a'), {1: 2} == {1: 2.0}, set('hello'), set([3, 11, 19]), {x % 3 for x in range(9)}
sorted({1, 2} | {3}), sorted({1, 2} & {2}), sorted({1, 2} - {2}), sorted({1, 2} ^ {2, 3}), {1} < {1, 2}, {1} >= {2}, {1, 2}.issubset([1, 2]), {1}.isdisjoint([2])
[x * y for x in range(3) if x for y in (1, 2) if y != x], [[y for y in range(x)] for x in range(3)], (lambda *a, **k: (a, k))(1, *[2], z=3)
eval('1 + 2'), eval(' [x for x in "ab"]'), [eval('x_1') for x_1 in (1, 2)], 'a.b'.split('.')[0].upper()[0], [1, 2, 1].count(1), (1, 2).index(2)
undefined_name
math.floor(-1.5), math.ceil(2), math.sqrt(9), round(math.exp(1), 9), round(math.log(8, 2), 9), math.pow(2, 3), math.trunc(-2.7), math.pi
math.sqrt(-1)
math.exp(1000)
re.match(r'\d+', 'a1'), re.search(r'(\d)(x)?', 'a1').groups(), re.match('a(?P<n>.)', 'Ab', re.I).group('n'), re.findall(r'\d+', '1 22'), re.findall('(a)(b)?', 'aab')
re.sub(r'(\w)-', r'\1+', 'a-b-c', 1), re.sub('a', lambda m: m.group().upper(), 'cat'), re.split(r'\s*(,)\s*', 'a , b'), re.compile('b').search('ab').start()

r = []
for i in range(6):
    if i == 1:
        continue
    elif i == 2:
        r.append('two')
    elif i == 4:
        break
    else:
        r += [i]
else:
    r.append('never')
while i:
    i -= 2
else:
    r.append(i)

def f(a, b=2, *rest):
    global r
    r = (a, b, rest)
f(b=1, a=0)

def counter(start):
    seen = [start]
    def bump():
        seen[0] += 1
        return seen[0]
    return bump
c = counter(5)
fact = lambda n: n and n * fact(n - 1) or 1
r = c(), c(), fact(10)

x = 1
def f():
    x += 1
r = f()

def f(n):
    return f(n + 1)
r = f(0)

def f(a):
    pass
r = f(1, 2)

a = b = [3, 1, 2]
a += [0]
b.sort(reverse=True)
a.insert(-1, a.pop(0))
a.remove(1)
a[1:1] = 'xy'
del a[0], a[-1:]
a.reverse()
(p, q), s = 'pq', 1
r = b, p, q, s

a, b = 1, 2, 3

d = {}
for i in range(20):
    d.setdefault('k%d' % (i % 9), []).append(i)
del d['k3']
d.update({'z': 0}, y=1)
d['new'] = d.pop('k1')
r = d, d.pop('gone', 0)

r = []
for bad in ('1/0', '[][1]', 'int("x")', 'None.a', '1'):
    try:
        r.append(eval(bad))
    except (ZeroDivisionError, LookupError):
        r.append('math or lookup')
    except ValueError, e:
        r.append('value')
    except:
        r.append('other')
    else:
        r.append('fine')
    finally:
        r.append('.')

try:
    raise KeyError, 'why'
except Exception as e:
    r = e.message

try:
    assert 1 > 2, 'no'
except AssertionError:
    raise

y = [x for x in range(3)]
z = list(g for g in range(3))
print x, y
r = x, z, x if x > 5 else -x

items = [1, 2, 3, 4]
for item in items:
    items.remove(item)
s = set([1])
s.add(9)
s.update('a')
s.discard(1)
from math import floor as down
r = items, sorted(s), down(1.5)
