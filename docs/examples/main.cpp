#include <map>
#include <string>

#include "example.hpp"

int main(int argc, char** argv) try {
  const std::map<std::string, example*> examples = {{"images", images},
                                                    {"batches", batches},
                                                    {"points", points},
                                                    {"weights", weights},
                                                    {"accumulating", accumulating},
                                                    {"ranges", ranges},
                                                    {"sorted", sorted},
                                                    {"derived", derived},
                                                    {"streaming", streaming},
                                                    {"policies", policies},
                                                    {"neighbours", neighbours},
                                                    {"doublets", doublets},
                                                    {"inversion", inversion},
                                                    {"equalisation", equalisation},
                                                    {"exact", exact},
                                                    {"trees", trees},
                                                    {"splats", splats},
                                                    {"voxels", voxels},
                                                    {"contrast", contrast},
                                                    {"bins", bins},
                                                    {"one_call", one_call},
                                                    {"lengths", lengths},
                                                    {"grouping", grouping},
                                                    {"coverage", coverage},
                                                    {"quartiles", quartiles},
                                                    {"distinct", distinct},
                                                    {"local_container", local_container}};
  if (argc != 2 || !examples.contains(argv[1]))
    throw std::invalid_argument("give an example's name");

  const compute::device device = compute::system::default_device();
  const compute::context context(device);
  compute::command_queue queue(context, device);
  examples.at(argv[1])(hc::runtime(queue), queue);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
