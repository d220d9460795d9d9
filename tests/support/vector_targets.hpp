#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace kineo::test {

/// Runs `test` once on each vector target that this machine has. The test program links hwy::hwy.
template <class Test>
void on_every_vector_target(Test test) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        test();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace kineo::test
