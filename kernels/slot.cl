// A slot is a place in a histogram: a bin, or one of the two extra bins of `flow`.
// An axis gives axis_slot(), and axis_quick_slot(), which has no loop and may be unsure. A program
// holds the files of axis/ once for each axis, as axis0_slot(), axis1_slot() and so on.

#define NO_SLOT 0xfffffffeu
#define UNSURE_SLOT 0xffffffffu

// The lowest bin that a sample may be in and, if that is in doubt, the highest.
typedef struct {
  int low, high;
  bool is_in_doubt;
} candidates_t;
