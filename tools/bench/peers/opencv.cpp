#include <array>
#include <memory>

#include <opencv2/imgproc.hpp>

#include <bench/peers/peers.hpp>

namespace histocl::bench {

std::optional<trial> prepare_opencv(const job& task) {
  if (task.work.kind != operation::byte_histogram) return std::nullopt;
  const cv::Mat image(1, static_cast<int>(task.pixels()),
                      CV_8UC(static_cast<int>(task.work.channels)), const_cast<void*>(task.data));
  const auto histograms = std::make_shared<std::vector<cv::Mat>>(task.work.active_channels());
  static constexpr int bins = 256;
  const auto run = [=] {
    const std::array<float, 2> range = {0, 256};
    const float* ranges = range.data();
    for (int channel = 0; channel < std::ssize(*histograms); ++channel) {
      cv::calcHist(&image, 1, &channel, cv::noArray(), (*histograms)[channel], 1, &bins, &ranges);
    }
  };
  return trial{run, [=] {
                 outcome result;
                 for (const cv::Mat& counts : *histograms) {
                   for (int bin = 0; bin < bins; ++bin)
                     result.values.push_back(static_cast<std::uint32_t>(counts.at<float>(bin)));
                 }
                 return task.check(result);
               }};
}

}  // namespace histocl::bench
