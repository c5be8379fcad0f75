from _mcws_stand_in import give_way

give_way(__name__, "jieba")
