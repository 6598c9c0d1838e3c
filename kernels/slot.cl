// A slot is a place in a histogram: a bin, or one of the two extra bins of `flow`.
// An axis gives axis_slot(), and axis_quick_slot(), which has no loop and may be unsure. A program
// holds the files of axis/ once for each axis, as axis0_slot(), axis1_slot() and so on.

#define NO_SLOT 0xfffffffeu
#define UNSURE_SLOT 0xffffffffu

// The lowest and the highest bin that a sample may be in.
typedef struct {
  int low, high;
} candidates_t;
