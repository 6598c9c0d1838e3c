// The headers compile after those of Qt and Windows, which take common words as macros.

// Microsoft's standard library withstands min and max. GCC's does not, so it comes first.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#endif

// NOLINTBEGIN
#define slots
#define signals public
#define emit
#define foreach(variable, container) for (variable : container)
#define forever for (;;)

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define pascal
#define small char
#define interface struct
// NOLINTEND

#include <histocl/histocl.hpp>
