// Moves soft discs of diameter 1 by one step. A particle is its position in xy and its velocity in
// zw. The names that start with "cells" come from histocl's kernel library.

#define STEP 0.002f
#define GRAVITY 10.0f
#define STIFFNESS 20000.0f
#define DAMPING 4.0f

// `sorted` has the particles in the order of their cells, so neighbours lie in a few runs.
__kernel void move(CELLS_AXES_PARAMETERS, CELLS_PARAMETERS(grid), __global const float4* sorted,
                   float2 tank, __global float4* moved, __global uint* contacts) {
  const cells_axes_t axes = CELLS_AXES;
  const uint number = get_global_id(0);
  const float4 me = sorted[number];
  const float2 wall_push = clamp(me.xy, (float2)(0.5f), tank - 0.5f) - me.xy;
  float2 force = (float2)(0, -GRAVITY) + STIFFNESS * wall_push;
  uint touching = 0;

  cells_cursor_t near = cells_around(&axes, 0, me.x, me.y, 1);
  for (uint begin, end; cells_global_next_range(CELLS_GLOBAL(grid), &near, &begin, &end);) {
    for (uint other = begin; other < end; ++other) {
      const float4 apart = me - sorted[other];
      const float gap = length(apart.xy);
      if (gap == 0 || gap >= 1) continue;
      const float2 normal = apart.xy / gap;
      force += normal * (STIFFNESS * (1 - gap) - DAMPING * dot(apart.zw, normal));
      ++touching;
    }
  }

  const float2 velocity = me.zw + STEP * force;
  moved[number] = (float4)(me.xy + STEP * velocity, velocity);
  contacts[number] = touching;
}
