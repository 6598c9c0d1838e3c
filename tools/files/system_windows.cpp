#include <windows.h>

#include <algorithm>
#include <cerrno>
#include <random>
#include <string>
#include <system_error>

#include <files/system.hpp>

namespace histocl::files {
namespace {

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

std::uint64_t whole_of(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

void set_errno() {
  errno = std::system_category().default_error_condition(static_cast<int>(GetLastError())).value();
}

template <class Move, class Byte>
std::ptrdiff_t move_at(Move move, std::FILE* file, std::size_t offset, Byte* bytes,
                       std::size_t size) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  const auto part = static_cast<DWORD>(std::min<std::size_t>(size, 1 << 30));
  DWORD moved = 0;
  if (move(handle_of(_fileno(file)), bytes, part, &moved, &place) != 0) return moved;
  set_errno();
  return -1;
}

}  // namespace

const char* null_device() { return "NUL"; }

void set_up_standard_streams() {
  SetConsoleOutputCP(CP_UTF8);
  for (std::FILE* const stream : {stdin, stdout}) _setmode(_fileno(stream), _O_BINARY);
  DWORD mode = 0;
  if (GetConsoleMode(handle_of(standard_error), &mode) != 0)
    SetConsoleMode(handle_of(standard_error), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::size_t terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO console{};
  if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &console) == 0) return 0;
  return console.srWindow.Right - console.srWindow.Left + 1;
}

file_state state_of_file(int descriptor) {
  BY_HANDLE_FILE_INFORMATION found{};
  HANDLE file = handle_of(descriptor);
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &found) == 0)
    return {};
  return {true,
          whole_of(found.nFileSizeHigh, found.nFileSizeLow),
          {found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime},
          {found.dwVolumeSerialNumber, whole_of(found.nFileIndexHigh, found.nFileIndexLow)}};
}

bool is_writable(const std::filesystem::path& path) {
  constexpr int for_writing = 2;
  return _waccess(path.c_str(), for_writing) == 0;
}

std::FILE* open_nameless_file(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / ("histocl-" + std::to_string(std::random_device()()));
  const int descriptor =
      _wopen(path.c_str(), _O_CREAT | _O_EXCL | _O_RDWR | _O_BINARY | _O_TEMPORARY, 0600);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, "w+b");
}

std::ptrdiff_t read_file_at(std::FILE* file, std::size_t offset, std::span<char> target) {
  return move_at(ReadFile, file, offset, target.data(), target.size());
}

std::ptrdiff_t write_file_at(std::FILE* file, std::size_t offset, std::string_view bytes) {
  return move_at(WriteFile, file, offset, bytes.data(), bytes.size());
}

bool flush_to_disk(std::FILE* file) {
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

std::shared_ptr<const void> map_file(std::FILE* file, std::size_t size) {
  HANDLE mapping =
      CreateFileMappingW(handle_of(_fileno(file)), nullptr, PAGE_READONLY, 0, 0, nullptr);
  void* const start =
      mapping == nullptr ? nullptr : MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
  if (start == nullptr) set_errno();
  if (mapping != nullptr) CloseHandle(mapping);
  return start == nullptr ? nullptr : std::shared_ptr<const void>(start, UnmapViewOfFile);
}

/// Unlocking pages that were never locked takes them out of the working set.
void release_mapped_pages(const void* start, std::size_t size) {
  VirtualUnlock(const_cast<void*>(start), size);
}

/// A folder can't be locked here, so one lock stands for all.
std::shared_ptr<const void> lock_folder(const std::filesystem::path& /*folder*/) {
  HANDLE mutex = CreateMutexW(nullptr, FALSE, L"histocl-folders");
  if (mutex == nullptr) {
    set_errno();
    return nullptr;
  }
  WaitForSingleObject(mutex, INFINITE);
  return {mutex, [](HANDLE held) {
            ReleaseMutex(held);
            CloseHandle(held);
          }};
}

}  // namespace histocl::files
