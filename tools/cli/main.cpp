#include <exception>
#include <iostream>
#include <new>
#include <string>

#include <cli/commands/commands.hpp>
#include <cli/notes.hpp>
#include <cli/options.hpp>
#include <cli/show/show.hpp>
#include <files/system.hpp>
#include <histocl/error.hpp>

namespace {

int fail(const std::string& cause, int status) {
  std::cerr << "histocl: " << histocl::cli::show::printable(cause) << '\n';
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  histocl::files::set_up_standard_streams();
  try {
    if (const auto given = histocl::cli::parse_options(argc, argv)) histocl::cli::run(*given);
    histocl::cli::notes.print();
    return 0;
  } catch (const histocl::argument_error& fault) {
    return fail(fault.what(), 2);
  } catch (const histocl::status_error& fault) {
    return fail(fault.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", 1);
  } catch (const std::exception& fault) {
    return fail(fault.what(), 1);
  }
}
