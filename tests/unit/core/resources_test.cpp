#include "common/core/resources.h"

#include <gtest/gtest.h>

#include "tests/support/folder.h"

namespace akin::testing {
namespace {

class Cgroups : public ::testing::Test {
 protected:
  void set(const std::string& file, const std::string& value) {
    write_file(root / "sys/fs/cgroup" / file, value + '\n');
  }

  CgroupLimits limits_in(const std::string& groups) {
    write_file(root / "proc/self/cgroup", groups);
    return read_cgroup_limits(root.path());
  }

  TemporaryFolder root;
};

TEST_F(Cgroups, ASystemdUnitHasTheTightestOfItsOwnLimitsAndItsSlices) {
  set("system.slice/cpu.max", "max 100000");
  set("system.slice/memory.max", "1000");
  set("system.slice/akin.service/cpu.max", "150000 100000");
  set("system.slice/akin.service/memory.max", "max");

  const CgroupLimits limits = limits_in("0::/system.slice/akin.service\n");

  EXPECT_EQ(limits.cores, 2);
  EXPECT_EQ(limits.memory_bytes, 1000);
}

TEST_F(Cgroups, AContainerInVersionOneSeesItsOwnGroupAtTheTop) {
  set("cpu,cpuacct/cpu.cfs_quota_us", "300000");
  set("cpu,cpuacct/cpu.cfs_period_us", "100000");
  set("memory/memory.limit_in_bytes", "2147483648");

  const CgroupLimits limits =
      limits_in("9:memory:/docker/1f\n4:cpu,cpuacct:/docker/1f\n1:name=systemd:/\n");

  EXPECT_EQ(limits.cores, 3);
  EXPECT_EQ(limits.memory_bytes, 2147483648);
}

TEST_F(Cgroups, AQuotaOfMinusOneIsNone) {
  set("cpu/cpu.cfs_quota_us", "-1");
  set("cpu/cpu.cfs_period_us", "100000");

  EXPECT_EQ(limits_in("1:cpu:/\n").cores, CgroupLimits::none);
}

}  // namespace
}  // namespace akin::testing
