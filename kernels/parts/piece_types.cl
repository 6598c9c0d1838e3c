// What parts/pieces.cl, which explains the terms, shares with the entry files that find its items.

#include "parts/tile_sort.cl"

// Positions in the order of the buckets.
typedef struct {
  uint begin, end;
} range_t;

// What one work-group takes: `mine` is its piece of the `whole` bucket.
typedef struct {
  uint number, bucket, first_cell, piece, pieces;
  range_t whole, mine;
} job_t;

// Some items of a bucket, whose numbers are less than 2^DISTANCE_BITS above `first`.
typedef struct {
  uint first, length;
} tile_t;

#define DISTANCE_BITS 20
