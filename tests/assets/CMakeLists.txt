burgh_add_tests(burgh::assets)
