// Two channels of a region of an RGB image, the tiles of one, and the columns of a table.

#include "example.hpp"

void images(const hc::runtime& runtime, compute::command_queue& queue) {
  // Two rows of three RGB pixels, each padded to 12 bytes.
  const std::vector<std::uint8_t> bytes = {255, 0, 0, 200, 9, 90,  10, 9, 250, 0, 0, 0,
                                           0,   0, 0, 130, 9, 100, 20, 9, 0,   0, 0, 0};
  const hc::columns rgb = hc::image(hc::upload(runtime, bytes),
                                    {.width = 3, .height = 2, .channels = 3, .row_bytes = 12});
  const hc::columns red_and_blue = rgb.region({.x = 1, .width = 2, .height = 2}).select({0, 2});
  const hc::histogram_result colours = hc::histogram(
      runtime, hc::channels(red_and_blue), {hc::regular(2, 0, 256), hc::regular(4, 0, 256)}, queue);
  print("red", colours.part(0, 0).counts);
  print("blue", colours.part(0, 1).counts);

  const hc::dataset tiles = hc::channels(rgb.select({0})).in_tiles(2, 2);
  print("red by tile", hc::histogram(runtime, tiles, hc::regular(2, 0, 256), queue).counts);

  const hc::columns table = hc::interleaved(hc::upload(runtime, bytes), 12);
  const hc::histogram_result each =
      hc::histogram(runtime, hc::channels(table), hc::regular(2, 0, 256), queue);
  print("table", each.shape);
}

// > red: 2 2
// > blue: 1 2 0 1
// > red by tile: 1 3 2 0
// > table: 12 2
