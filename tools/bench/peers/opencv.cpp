#include <array>

#include <opencv2/imgproc.hpp>

#include <bench/peers/peers.hpp>

namespace histocl::bench {

std::optional<outcome> run_opencv(const job& task) {
  if (task.work.kind != operation::byte_histogram) return std::nullopt;
  const cv::Mat image(1, static_cast<int>(task.pixels()),
                      CV_8UC(static_cast<int>(task.work.channels)), const_cast<void*>(task.data));
  std::vector<cv::Mat> histograms(task.work.active_channels());
  const int bins = 256;
  const std::array<float, 2> range = {0, 256};
  const float* ranges = range.data();

  outcome result{"OpenCV"};
  result.milliseconds = median_milliseconds([&] {
    for (int channel = 0; channel < std::ssize(histograms); ++channel) {
      cv::calcHist(&image, 1, &channel, cv::noArray(), histograms[channel], 1, &bins, &ranges);
    }
  });
  for (const cv::Mat& counts : histograms) {
    for (int bin = 0; bin < bins; ++bin)
      result.values.push_back(static_cast<std::uint32_t>(counts.at<float>(bin)));
  }
  return result;
}

}  // namespace histocl::bench
