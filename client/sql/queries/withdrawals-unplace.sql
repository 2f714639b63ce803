UPDATE withdrawals SET position = 0
