// A slot is a place in the result: a bin, or one of the two extra bins of `flow`.
// An axis gives axis_slot(), and axis_quick_slot(), which has no loop and may be unsure.

#define NO_SLOT 0xfffffffeu
#define UNSURE_SLOT 0xffffffffu

// The lowest and the highest bin that a sample may be in.
typedef struct {
  int low, high;
} candidates_t;
