kineo_test(convert LIBRARIES kineo::kineo rapidcheck)
