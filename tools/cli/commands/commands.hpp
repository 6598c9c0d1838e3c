#pragma once

#include <cli/options.hpp>

namespace histocl::cli {

class job;

/// Carries out one of the commands below.
void run(const options& given);

void run_hist(job& work);
void run_group(job& work);
void run_digitize(job& work);
void run_count(job& work);
void run_scan(job& work);
void run_quantile(job& work);
void run_unique(job& work);
void run_tune(const options& given);
void run_selftest(const options& given);
void list_devices(const options& given);

}  // namespace histocl::cli
