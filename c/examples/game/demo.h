"dddddddddd.w.dd...sddddddldddddddd.fdddddddddd...."
