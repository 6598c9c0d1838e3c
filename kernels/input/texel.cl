// One channel of a pixel from an image object. The channel is a constant, so one read remains.

#define HISTOCL_COMPONENT(pixel, channel) \
  ((channel) == 0 ? (pixel).x : (channel) == 1 ? (pixel).y : (channel) == 2 ? (pixel).z : (pixel).w)
